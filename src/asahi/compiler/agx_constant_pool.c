/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/*
 * Decides which constants get uniform slots, and where. Requests that have a
 * form in common share one entry. If the entries do not all fit, choosing among
 * them is a knapsack problem, which we solve greedily by moves saved per slot.
 * Entries are at most 4 slots wide, so greed costs little.
 */

#include "agx_constant_pool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include "util/half_float.h"
#include "util/macros.h"
#include "util/ralloc.h"
#include "util/u_math.h"

struct entry {
   struct agx_constant_form form;

   /* Totals over the requests that share this entry */
   uint64_t moves, lifetime;

   /* Do any of those requests need a low slot? Can any do without? */
   bool low, high;

   bool placed;
   uint16_t slot;
};

struct pool {
   /* In order of creation, which settles the last ties */
   struct entry *entries;
   unsigned nr_entries, size_16;

   /* Open addressing, never more than half full. The number of keys is known
    * up front, which makes this much cheaper than a growing hash table.
    */
   struct entry **table;
   unsigned table_bits;
};

static struct entry **
find_bucket(const struct pool *pool, struct agx_constant_form form)
{
   uint64_t hash = (form.bits + form.size_16) * 0x9e3779b97f4a7c15ull;

   for (unsigned i = hash >> (64 - pool->table_bits);; ++i) {
      struct entry **bucket = &pool->table[i & BITFIELD_MASK(pool->table_bits)];

      if (!*bucket || ((*bucket)->form.bits == form.bits &&
                       (*bucket)->form.size_16 == form.size_16))
         return bucket;
   }
}

/* Joins an entry that has one of the forms, else adds the narrowest form. */
static struct entry *
add_request(struct pool *pool, struct agx_constant_request *request)
{
   struct entry **bucket = NULL;

   for (unsigned f = 0; f < AGX_POOL_MAX_FORMS; ++f) {
      if (!request->forms[f].size_16)
         continue;

      struct entry **found = find_bucket(pool, request->forms[f]);

      if (!bucket || (!*bucket && *found)) {
         bucket = found;
         request->form = f;
      }
   }

   assert(bucket && "the request has a form");

   if (!*bucket) {
      *bucket = &pool->entries[pool->nr_entries++];
      **bucket = (struct entry){.form = request->forms[request->form]};
      pool->size_16 += (*bucket)->form.size_16;
   }

   struct entry *entry = *bucket;
   entry->moves += request->moves;
   entry->lifetime += request->lifetime;
   entry->low |= request->low;
   entry->high |= !request->low;
   return entry;
}

static unsigned
count_forms(const struct agx_constant_request *request)
{
   unsigned count = 0;

   for (unsigned f = 0; f < AGX_POOL_MAX_FORMS; ++f)
      count += request->forms[f].size_16 != 0;

   return count;
}

static int
compare_per_slot(uint64_t a, unsigned a_size_16, uint64_t b, unsigned b_size_16)
{
   return (a * b_size_16 < b * a_size_16) - (a * b_size_16 > b * a_size_16);
}

static int
compare_most_useful_first(const void *a_, const void *b_)
{
   const struct entry *a = *(struct entry *const *)a_;
   const struct entry *b = *(struct entry *const *)b_;
   unsigned a_size_16 = a->form.size_16, b_size_16 = b->form.size_16;

   int order = compare_per_slot(a->moves, a_size_16, b->moves, b_size_16);

   if (!order)
      order = compare_per_slot(a->lifetime, a_size_16, b->lifetime, b_size_16);

   return order ? order : (a > b) - (a < b);
}

/* Keeps the entries that fit at the front of the list, and counts them. */
static unsigned
select_entries(struct entry **list, unsigned count, unsigned first_free)
{
   int room_16 = AGX_POOL_SLOTS - (int)first_free;
   int low_room_16 = AGX_POOL_LOW_SLOTS - (int)first_free;
   unsigned nr_selected = 0;

   for (unsigned i = 0; i < count; ++i) {
      struct entry *entry = list[i];
      int size_16 = entry->form.size_16;

      entry->low &= size_16 <= low_room_16;

      if (size_16 > room_16 || !(entry->low || entry->high))
         continue;

      room_16 -= size_16;
      low_room_16 -= entry->low ? size_16 : 0;
      list[nr_selected++] = entry;
   }

   return nr_selected;
}

/*
 * Places first-fit, widest first, so that narrow entries fill the holes left by
 * alignment. Both limits are aligned, so whatever was selected by size fits.
 */
static void
place_entries(struct entry **list, unsigned count, bool low,
              unsigned first_free, struct agx_constant_block *block)
{
   for (unsigned size_16 = 4; size_16 > 0; size_16 /= 2) {
      unsigned slot = ALIGN_POT(first_free, size_16);

      for (unsigned i = 0; i < count; ++i) {
         struct entry *entry = list[i];

         if (entry->form.size_16 != size_16 || entry->placed ||
             (low && !entry->low))
            continue;

         while (block->size_16[slot] || block->size_16[slot + size_16 - 1])
            slot += size_16;

         assert(slot + size_16 <= (low ? AGX_POOL_LOW_SLOTS : AGX_POOL_SLOTS));

         for (unsigned h = 0; h < size_16; ++h) {
            block->data[slot + h] = entry->form.bits >> (16 * h);
            block->size_16[slot + h] = size_16;
         }

         entry->placed = true;
         entry->slot = slot;
         block->base = block->end ? MIN2(block->base, slot) : slot;
         block->end = MAX2(block->end, slot + size_16);
      }
   }
}

void
agx_fill_constant_pool(struct agx_constant_request *requests,
                       unsigned nr_requests, unsigned first_free,
                       struct agx_constant_block *block)
{
   struct pool pool = {.table_bits = util_logbase2(nr_requests) + 2};
   size_t nr_buckets = (size_t)1 << pool.table_bits;

   /* Few allocations, since most pools are tiny */
   pool.entries = ralloc_array(NULL, struct entry, nr_requests);
   pool.table =
      rzalloc_array(pool.entries, struct entry *, nr_buckets + 2 * nr_requests);

   struct entry **entry_of = pool.table + nr_buckets;
   struct entry **list = entry_of + nr_requests;

   /* Requests with little choice go first, so that the others can join them. */
   for (unsigned forms = 1; forms <= AGX_POOL_MAX_FORMS; forms *= 2) {
      for (unsigned i = 0; i < nr_requests; ++i) {
         if (entry_of[i])
            continue;

         unsigned count = count_forms(&requests[i]);

         if (count > 0 && count <= forms)
            entry_of[i] = add_request(&pool, &requests[i]);
      }
   }

   for (unsigned i = 0; i < pool.nr_entries; ++i)
      list[i] = &pool.entries[i];

   /* Most shaders have room to spare, and need neither ranking nor ordering. */
   bool crowded = first_free + pool.size_16 > AGX_POOL_LOW_SLOTS;

   if (crowded)
      qsort(list, pool.nr_entries, sizeof(void *), compare_most_useful_first);

   unsigned nr_selected = select_entries(list, pool.nr_entries, first_free);

   memset(block, 0, sizeof(*block));

   if (crowded)
      place_entries(list, nr_selected, true, first_free, block);

   place_entries(list, nr_selected, false, first_free, block);

   for (unsigned i = 0; i < nr_requests; ++i) {
      const struct entry *entry = entry_of[i];

      requests[i].granted =
         entry && entry->placed && (entry->low || !requests[i].low);
      requests[i].slot = entry ? entry->slot : 0;
   }

   ralloc_free(pool.entries);
}

void
agx_print_constant_block(const struct agx_constant_block *block, FILE *fp)
{
   for (unsigned slot = block->base; slot < block->end;
        slot += MAX2(block->size_16[slot], 1)) {
      unsigned size_16 = block->size_16[slot], u = slot / 2;
      uint64_t bits = 0;

      for (unsigned h = 0; h < size_16; ++h)
         bits |= (uint64_t)block->data[slot + h] << (16 * h);

      if (size_16 == 1) {
         fprintf(fp, "constant u%u%c = 0x%04" PRIx64 " (%g)\n", u,
                 slot & 1 ? 'h' : 'l', bits, _mesa_half_to_float(bits));
      } else if (size_16 == 2) {
         fprintf(fp, "constant u%u = 0x%08" PRIx64 " (%.9g)\n", u, bits,
                 uif(bits));
      } else if (size_16 == 4) {
         fprintf(fp, "constant u%u:u%u = 0x%016" PRIx64 "\n", u, u + 1, bits);
      }
   }
}
