/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "wire.h"

#include <nlohmann/json.hpp>
#include <unistd.h>

namespace checker {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, end, reason, outputs)
}
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ShaderTest::Section, name, source)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ShaderTest, es, core, separable, glsl_version, extensions,
                                   sections)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Layout, fields, size, stride)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SpirvTest, buffers, texel, has_expected, buffer, exports)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SpirvPipeline::Shader, stage, entry_point, code, specialization)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SpirvPipeline::Binding, set, number, count, types, layout,
                                   view_type, multisampled, texel)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SpirvPipeline, shaders, bindings, push_constants, attributes,
                                   varyings, topology, workgroup_size, shared_bytes, robust, test)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trial, draw, lane, step_limit, outcome)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, vulkan, test, pipeline, time_limit, execute, list_code,
                                   measure_time, poison, trials)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConstantCoverage, sampled, noticed, never_read)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TableCoverage, bytes, read)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Execution, trials, not_run, unknown, constants, tables)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result::Shader, statistics, listing)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, status, cause, shaders, unmeasured, executions,
                                   draw_failure, seconds)

namespace {

template <typename Transfer, typename Byte>
bool
transfer_all(Transfer transfer, int fd, Byte *data, std::size_t size)
{
   while (size) {
      const ssize_t done = transfer(fd, data, size);
      if (done <= 0)
         return false;

      data += done;
      size -= done;
   }

   return true;
}

// MessagePack, unlike JSON, carries text in any encoding.
bool
send_message(int fd, const nlohmann::json &message)
{
   const std::vector<std::uint8_t> bytes = nlohmann::json::to_msgpack(message);
   const std::size_t size = bytes.size();

   return transfer_all(write, fd, reinterpret_cast<const char *>(&size), sizeof(size)) &&
          transfer_all(write, fd, bytes.data(), size);
}

template <typename Message>
std::optional<Message>
receive_message(int fd)
{
   std::size_t size = 0;
   if (!transfer_all(read, fd, reinterpret_cast<char *>(&size), sizeof(size)))
      return std::nullopt;

   std::vector<std::uint8_t> bytes(size);
   if (!transfer_all(read, fd, bytes.data(), size))
      return std::nullopt;

   return nlohmann::json::from_msgpack(bytes).get<Message>();
}

} // namespace

bool
send(int fd, const Job &job)
{
   return send_message(fd, job);
}

bool
send(int fd, const Result &result)
{
   return send_message(fd, result);
}

std::optional<Job>
receive_job(int fd)
{
   return receive_message<Job>(fd);
}

std::optional<Result>
receive_result(int fd)
{
   return receive_message<Result>(fd);
}
