/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "device.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include <dlfcn.h>
#include <fmt/format.h>

void
check(VkResult result, const char *action)
{
   if (result != VK_SUCCESS)
      throw std::runtime_error(
         fmt::format("cannot {}: Vulkan result {}", action, static_cast<int>(result)));
}

Device::Device(const std::filesystem::path &driver)
{
   void *library = dlopen(driver.c_str(), RTLD_NOW);
   if (!library)
      throw std::runtime_error(dlerror());

   const bool is_loader = driver.filename() == loader_library;
   find_ = reinterpret_cast<PFN_vkGetInstanceProcAddr>(
      dlsym(library, is_loader ? "vkGetInstanceProcAddr" : "vk_icdGetInstanceProcAddr"));
   if (!find_)
      throw std::runtime_error(driver.string() + " is not a Vulkan driver");

   create_instance();
   create_device();
}

Device::~Device()
{
   release();
   VK(*this, DestroyDevice)(handle, nullptr);
   VK(*this, DestroyDebugUtilsMessengerEXT)(instance_, messenger_, nullptr);
   VK(*this, DestroyInstance)(instance_, nullptr);
}

void
Device::release()
{
   for (; !clean_ups_.empty(); clean_ups_.pop_back())
      clean_ups_.back()();
}

void
Device::create_instance()
{
   const char *extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;

   VK_STRUCT(VkApplicationInfo, application, APPLICATION_INFO);
   application.apiVersion = VK_API_VERSION_1_3;

   VK_STRUCT(VkInstanceCreateInfo, info, INSTANCE_CREATE_INFO);
   info.pApplicationInfo = &application;
   info.enabledExtensionCount = 1;
   info.ppEnabledExtensionNames = &extension;
   check(VK(*this, CreateInstance)(&info, nullptr, &instance_), "create an instance");

   VK_STRUCT(VkDebugUtilsMessengerCreateInfoEXT, listener, DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT);
   listener.messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                              VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
   listener.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT;
   listener.pUserData = this;
   listener.pfnUserCallback =
      [](VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
         const VkDebugUtilsMessengerCallbackDataEXT *data, void *self) -> VkBool32 {
      if (const auto &listen = static_cast<Device *>(self)->on_message)
         listen(data->pMessage);
      return VK_FALSE;
   };
   check(VK(*this, CreateDebugUtilsMessengerEXT)(instance_, &listener, nullptr, &messenger_),
         "listen to the driver");
}

void
Device::create_device()
{
   std::uint32_t count = 1;
   if (VK(*this, EnumeratePhysicalDevices)(instance_, &count, &physical_) < 0 || !count)
      throw std::runtime_error("the Vulkan driver finds no device");

   VK_STRUCT(VkPhysicalDeviceProperties2, all, PHYSICAL_DEVICE_PROPERTIES_2);
   VK_STRUCT(VkPhysicalDeviceDriverProperties, driver, PHYSICAL_DEVICE_DRIVER_PROPERTIES);
   all.pNext = &driver;
   VK(*this, GetPhysicalDeviceProperties2)(physical_, &all);
   properties = all.properties;
   description =
      fmt::format("{}; {} {}", properties.deviceName, driver.driverName, driver.driverInfo);

   VK(*this, EnumerateDeviceExtensionProperties)(physical_, nullptr, &count, nullptr);
   std::vector<VkExtensionProperties> offered(count);
   VK(*this, EnumerateDeviceExtensionProperties)(physical_, nullptr, &count, offered.data());

   // Every feature of the core and of these extensions, but robustness is left to each pipeline.
   VK_STRUCT(VkPhysicalDeviceFeatures2, features, PHYSICAL_DEVICE_FEATURES_2);
   VK_STRUCT(VkPhysicalDeviceVulkan11Features, features_11, PHYSICAL_DEVICE_VULKAN_1_1_FEATURES);
   VK_STRUCT(VkPhysicalDeviceVulkan12Features, features_12, PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
   VK_STRUCT(VkPhysicalDeviceVulkan13Features, features_13, PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
   features.pNext = &features_11;
   features_11.pNext = &features_12;
   features_12.pNext = &features_13;

   const auto enable = [&](const char *name) {
      const auto same = [&](const auto &entry) { return !std::strcmp(entry.extensionName, name); };
      const bool found = std::ranges::any_of(offered, same);

      if (found)
         extensions_.push_back(name);
      return found;
   };
   const auto enable_with = [&](const char *name, auto &its_features) {
      if (enable(name))
         its_features.pNext = std::exchange(features.pNext, &its_features);
   };

   VK_STRUCT(VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR, statistics,
             PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR);
   VK_STRUCT(VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT, libraries,
             PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT);
   VK_STRUCT(VkPhysicalDevicePipelineRobustnessFeaturesEXT, robustness,
             PHYSICAL_DEVICE_PIPELINE_ROBUSTNESS_FEATURES_EXT);
   VK_STRUCT(VkPhysicalDeviceMutableDescriptorTypeFeaturesEXT, heaps,
             PHYSICAL_DEVICE_MUTABLE_DESCRIPTOR_TYPE_FEATURES_EXT);
   enable(VK_KHR_PIPELINE_LIBRARY_EXTENSION_NAME);
   enable_with(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME, statistics);
   enable_with(VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME, libraries);
   enable_with(VK_EXT_PIPELINE_ROBUSTNESS_EXTENSION_NAME, robustness);
   enable_with(VK_EXT_MUTABLE_DESCRIPTOR_TYPE_EXTENSION_NAME, heaps);

#ifdef VK_EXT_shader_object
   VK_STRUCT(VkPhysicalDeviceShaderObjectFeaturesEXT, objects,
             PHYSICAL_DEVICE_SHADER_OBJECT_FEATURES_EXT);
   enable_with(VK_EXT_SHADER_OBJECT_EXTENSION_NAME, objects);
#endif

   VK(*this, GetPhysicalDeviceFeatures2)(physical_, &features);
   features.features.robustBufferAccess = features_13.robustImageAccess = VK_FALSE;

   const float priority = 1;
   VK_STRUCT(VkDeviceQueueCreateInfo, queue, DEVICE_QUEUE_CREATE_INFO);
   queue.queueCount = 1;
   queue.pQueuePriorities = &priority;

   VK_STRUCT(VkDeviceCreateInfo, info, DEVICE_CREATE_INFO);
   info.pNext = &features;
   info.queueCreateInfoCount = 1;
   info.pQueueCreateInfos = &queue;
   info.enabledExtensionCount = extensions_.size();
   info.ppEnabledExtensionNames = extensions_.data();
   check(VK(*this, CreateDevice)(physical_, &info, nullptr, &handle), "create a device");
}

bool
Device::has(std::string_view extension) const
{
   return std::ranges::contains(extensions_, extension);
}

VkDeviceMemory
Device::allocate(const VkMemoryRequirements &requirements)
{
   VkPhysicalDeviceMemoryProperties memory{};
   VK(*this, GetPhysicalDeviceMemoryProperties)(physical_, &memory);

   VK_STRUCT(VkMemoryAllocateFlagsInfo, flags, MEMORY_ALLOCATE_FLAGS_INFO);
   flags.flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT;

   VK_STRUCT(VkMemoryAllocateInfo, info, MEMORY_ALLOCATE_INFO);
   info.pNext = &flags;
   info.allocationSize = requirements.size;

   for (std::uint32_t &type = info.memoryTypeIndex; type < memory.memoryTypeCount; ++type) {
      if (requirements.memoryTypeBits >> type & 1 &&
          memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)
         return make(VK(*this, AllocateMemory), VK(*this, FreeMemory), info);
   }

   throw std::runtime_error("the device has no coherent memory");
}
