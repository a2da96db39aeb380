/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "settings.h"

#include <boost/algorithm/string.hpp>

#include "support/json.h"
#include "read_input.h"

namespace {

using nlohmann::json;
using Object = std::map<std::string, json>;

SpirvTest
read_test(const json &setting)
{
   SpirvTest test;
   setting.at("buffers").get_to(test.buffers);

   for (const auto &[key, value] : setting.get<Object>()) {
      if (key == "texel") {
         test.texel = {value.get<float>()};
      } else if (key == "expected") {
         test.has_expected = true;
         value.at("buffer").get_to(test.buffer);
         test.exports = value.value("exports", SpirvTest::Words());
      } else if (key != "buffers") {
         throw BadFile("unknown key \"" + key + "\" in the test");
      }
   }

   if (test.buffers.empty())
      throw BadFile("the test has no buffer");

   return test;
}

} // namespace

Settings
read_settings(const std::filesystem::path &path)
try {
   Settings settings;

   if (!exists(symlink_status(path)))
      return settings;

   for (const auto &[key, setting] : parse_json(read_input(path)).get<Object>()) {
      if (key == "robustness") {
         settings.robust = setting.get<bool>();
      } else if (key == "test") {
         settings.test = read_test(setting);
      } else if (key == "specialization") {
         for (const auto &[id, value] : setting.get<Object>()) {
            if (id.empty() || id.size() > 9 || !boost::all(id, boost::is_digit()))
               throw BadFile("\"" + id + "\" is not the number of a constant");

            settings.specialization[std::stoul(id)] =
               value.is_boolean() ? value.get<bool>() : value.get<double>();
         }
      } else {
         throw BadFile("unknown setting \"" + key + "\"");
      }
   }

   return settings;
} catch (const std::exception &error) {
   throw BadFile(path.filename().string() + ": " + error.what());
}
