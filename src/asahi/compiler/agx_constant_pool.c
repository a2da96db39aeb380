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
#include "util/hash_table.h"
#include "util/macros.h"
#include "util/ralloc.h"
#include "util/u_math.h"

struct entry {
   struct agx_constant_form form;

   /* Total over the requests that share this entry */
   uint64_t moves;

   /* Do any of those requests need a low slot? Can any do without? */
   bool low, high;

   bool placed;
   uint16_t slot;
};

struct pool {
   /* In order of creation, which settles the last ties */
   struct entry *entries;
   unsigned nr_entries, size_16;

   /* For each form_key, the entry that has that form */
   struct hash_table_u64 *table;
};

/* A 64-bit form may collide with a narrower one, so sizes are checked too. */
static uint64_t
form_key(struct agx_constant_form form)
{
   return form.bits ^ ((uint64_t)form.size_16 << 61);
}

/* Joins an entry that has one of the forms, else adds the narrowest form. */
static struct entry *
add_request(struct pool *pool, struct agx_constant_request *request)
{
   struct entry *entry = NULL;
   bool any = false;

   for (unsigned f = 0; f < AGX_POOL_MAX_FORMS && !entry; ++f) {
      struct agx_constant_form form = request->forms[f];
      if (!form.size_16)
         continue;

      entry = _mesa_hash_table_u64_search(pool->table, form_key(form));

      if (entry && entry->form.size_16 != form.size_16)
         entry = NULL;

      if (entry || !any)
         request->form = f;

      any = true;
   }

   if (!any)
      return NULL;

   if (!entry) {
      entry = &pool->entries[pool->nr_entries++];
      *entry = (struct entry){.form = request->forms[request->form]};
      pool->size_16 += entry->form.size_16;
      _mesa_hash_table_u64_insert(pool->table, form_key(entry->form), entry);
   }

   entry->moves += request->moves;
   entry->low |= request->low;
   entry->high |= !request->low;
   return entry;
}

static int
compare_most_useful_first(const void *a_, const void *b_)
{
   const struct entry *a = *(struct entry *const *)a_;
   const struct entry *b = *(struct entry *const *)b_;
   uint64_t a_worth = a->moves * b->form.size_16;
   uint64_t b_worth = b->moves * a->form.size_16;

   if (a_worth != b_worth)
      return a_worth > b_worth ? -1 : 1;

   return (a > b) - (a < b);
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
   struct pool pool = {
      .entries = ralloc_array(NULL, struct entry, nr_requests),
      .table = _mesa_hash_table_u64_create(NULL),
   };

   struct entry **entry_of =
      ralloc_array(pool.entries, struct entry *, 2 * (size_t)nr_requests);
   struct entry **list = entry_of + nr_requests;

   for (unsigned i = 0; i < nr_requests; ++i)
      entry_of[i] = add_request(&pool, &requests[i]);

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

   _mesa_hash_table_u64_destroy(pool.table);
   ralloc_free(pool.entries);
}

uint64_t
agx_read_constant(const struct agx_constant_block *block, unsigned slot)
{
   uint64_t bits = 0;

   for (unsigned h = 0; h < block->size_16[slot]; ++h)
      bits |= (uint64_t)block->data[slot + h] << (16 * h);

   return bits;
}

void
agx_print_constant_block(const struct agx_constant_block *block, FILE *fp)
{
   for (unsigned slot = block->base; slot < block->end;
        slot += MAX2(block->size_16[slot], 1)) {
      unsigned size_16 = block->size_16[slot], u = slot / 2;
      uint64_t bits = agx_read_constant(block, slot);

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
