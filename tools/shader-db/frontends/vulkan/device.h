/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Vulkan from one driver's library, or from the system's loader.

#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <vulkan/vulkan_core.h>

#define VK(device, name) reinterpret_cast<PFN_vk##name>((device).function("vk" #name))

// Throws std::runtime_error, naming the action, unless it succeeded.
void check(VkResult result, const char *action);

// Zeroed but for its type
#define VK_STRUCT(type, name, TYPE)                                                                \
   type name{};                                                                                    \
   name.sType = VK_STRUCTURE_TYPE_##TYPE

constexpr const char *loader_library = "libvulkan.so.1";

class Device {
 public:
   // Throws std::runtime_error if the library has no device.
   explicit Device(const std::filesystem::path &driver);
   ~Device();
   Device(const Device &) = delete;
   Device &operator=(const Device &) = delete;

   PFN_vkVoidFunction function(const char *name) const { return find_(instance_, name); }

   // Creates an object that lasts until release().
   template <typename Info, typename Handle>
   Handle make(VkResult (*create)(VkDevice, const Info *, const VkAllocationCallbacks *, Handle *),
               void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks *), const Info &info)
   {
      Handle object{};
      check(create(handle, &info, nullptr, &object), "create an object");
      return own(object, destroy);
   }

   template <typename Handle>
   Handle own(Handle object, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks *))
   {
      clean_ups_.emplace_back([=, this] { destroy(handle, object, nullptr); });
      return object;
   }

   void release();
   bool has(std::string_view extension) const;

   // Host-visible and coherent
   VkDeviceMemory allocate(const VkMemoryRequirements &requirements);

   VkDevice handle{};
   VkPhysicalDeviceProperties properties{};
   std::string description; // The GPU, and the driver with its version

   // Gets the driver's warnings and errors.
   std::function<void(const std::string &)> on_message;

 private:
   void create_instance();
   void create_device();

   PFN_vkGetInstanceProcAddr find_ = nullptr;
   VkInstance instance_{};
   VkDebugUtilsMessengerEXT messenger_{};
   VkPhysicalDevice physical_{};
   std::vector<const char *> extensions_;
   std::vector<std::function<void()>> clean_ups_;
};

#define VK_MAKE(device, Type, info)                                                                \
   (device).make(VK(device, Create##Type), VK(device, Destroy##Type), info)
