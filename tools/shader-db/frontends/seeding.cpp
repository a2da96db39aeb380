/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "seeding.h"

#include <algorithm>
#include <bit>
#include <array>
#include <cstring>

#include "checker/numbers.h"
#include "observer.h"

namespace {

std::size_t
size_of(Scalar scalar)
{
   constexpr std::array<std::size_t, 10> sizes = {4, 1, 2, 4, 8, 2, 4, 8, 8, 4};
   return sizes.at(static_cast<std::size_t>(scalar));
}

std::uint64_t
seeded_integer(std::uint64_t seed, std::uint64_t hash)
{
   // Draws go on this long only to reach the rest of a table, which may have a clamped row and
   // column.
   if (seed >= sweep_start && seed % 4 != 1)
      return seed % 4 == 2 ? hash % 16 : hash;

   // Every other late seed mixes bit fields with the small counts that lead to them.
   if (seed >= 16 && seed / 8 % 2)
      return hash >> 63 ? hash : hash % 4;

   switch (seed % 8) {
   case 3:
      return static_cast<std::int32_t>(hash) >> (hash >> 59);
   case 4:
      return std::array{0, 1, 256, 512}[hash % 4];
   case 5:
      return 1 + hash % 64;
   case 6:
      return std::array{0, 0, 1, 2, 32, 64, 256, 1024}[hash % 8];
   case 7:
      return hash;
   default:
      return hash % (2 << (seed % 4));
   }
}

} // namespace

std::optional<int>
swept_value(std::uint64_t draw)
{
   if (draw < sweep_start || draw >= sweep_end || draw % 4 != 3)
      return std::nullopt;

   const auto turn = static_cast<int>((draw - sweep_start) / 4);
   return turn < 256 ? turn : 255 - turn;
}

std::uint64_t
Seeder::next(Scalar scalar, bool random_bits)
{
   // mix adds its arguments, so later seeds are moved apart, or each would repeat the one before.
   const std::uint64_t hash = checker::mix(seed_ + (std::uint64_t{seed_ / 8} << 32), count_++);
   const auto real = [&] {
      return swept_ ? static_cast<float>(*swept_) : checker::seeded_float(seed_ + seed_ / 8, hash);
   };

   switch (scalar) {
   case Scalar::Boolean:
      return hash & 1;
   case Scalar::Address:
      return address_;
   case Scalar::Half:
      return checker::half_to_bits(real());
   case Scalar::Float:
      return checker::float_to_bits(real());
   case Scalar::Double: {
      const double value = real() * (1 + 0x1p-56 * static_cast<std::uint32_t>(hash));
      return std::bit_cast<std::uint64_t>(value);
   }
   default:
      if (swept_)
         return static_cast<std::uint64_t>(*swept_);

      return random_bits || size_of(scalar) < 4 ? hash : seeded_integer(seed_, hash);
   }
}

std::vector<std::uint8_t>
Seeder::take(Scalar scalar, std::size_t count)
{
   std::vector<std::uint8_t> bytes(count * size_of(scalar));
   fill({{{0, scalar}}}, bytes.data(), bytes.size());
   return bytes;
}

void
Seeder::fill(const Layout &layout, std::uint8_t *data, std::size_t size, bool bulk)
{
   const bool random_bits = bulk && seed_ % 8 >= 2 && next(Scalar::Boolean, false);
   const auto repeated = layout.fields.lower_bound(layout.size - layout.stride);

   // An array of one scalar type is a single run.
   const bool repeats = layout.stride && std::distance(repeated, layout.fields.end()) > 1;
   std::size_t shift = 0;
   observed().seeded_bytes += size;

   for (auto field = layout.fields.begin(); field != layout.fields.end() && shift < size;) {
      const auto [start, scalar] = *field++;
      const bool last = field == layout.fields.end();
      const std::size_t end = !last ? field->first + shift : repeats ? layout.size + shift : size;
      const std::size_t step = size_of(scalar);
      std::uint64_t bits = 0;

      for (std::size_t offset = start + shift; offset + step <= std::min(end, size);
           offset += step) {
         bits = swept_ && offset > start + shift ? bits : next(scalar, random_bits);
         std::memcpy(data + offset, &bits, step);
      }

      if (last && repeats) {
         field = repeated;
         shift += layout.stride;
      }
   }
}

std::size_t
Seeder::size_for(const Layout &layout)
{
   constexpr std::size_t open_ended = 256 << 10, most = 16 << 20;
   return std::min((layout.size + (layout.stride ? open_ended : 0)) / 64 * 64 + 64, most);
}
