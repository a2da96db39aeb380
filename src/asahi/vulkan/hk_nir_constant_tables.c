/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/*
 * SPIR-V has no constant memory, so a table read at a run-time index arrives as
 * a local array that every invocation fills. nir_opt_large_constants stores
 * such an array once, but only if one block writes it, before any read.
 * Compilers often write it several times instead: as an initializer, again at
 * each use, or as a copy of another table. This pass
 *
 * 1. works out which arrays only ever hold one set of constants,
 * 2. leaves alone those that a few selects can read,
 * 3. gives the others a single initialization, and indices that stay in range,
 * 4. and hands those to nir_opt_large_constants.
 */

#include "hk_nir_constant_tables.h"
#include "nir_builder.h"
#include "nir_deref.h"

/* A load takes a clamp, the load and a wait, and is slower than any of them. */
#define MAX_SELECTS 4

/* Above this, agx_preprocess_nir would use scratch rather than selects. */
#define MAX_SELECTED_SIZE_B 256

struct table {
   /* One for each scalar in the variable. NULL until the first store. */
   nir_const_value *values;
   BITSET_WORD *written;

   /* The last block that changed a value, which must dominate every read */
   nir_block *overwritten_in;

   bool varies, read, worth_moving;

   /* Takes over the reads, if the table is moved */
   nir_variable *replacement;
};

static void
count_scalars(const struct glsl_type *type, unsigned *size, unsigned *align)
{
   *align = 1;

   if (glsl_type_is_vector_or_scalar(type))
      *size = glsl_get_vector_elements(type);
   else if (glsl_type_is_matrix(type))
      *size = glsl_get_components(type);
   else
      glsl_size_align_handle_array_and_structs(type, count_scalars, size,
                                               align);
}

static unsigned
nr_scalars(const struct glsl_type *type)
{
   unsigned size, align;
   count_scalars(type, &size, &align);
   return size;
}

/* The table that an instruction loads from or stores to, if it may be one */
static struct table *
accessed_table(struct table *tables, nir_instr *instr, nir_deref_instr **deref)
{
   if (instr->type != nir_instr_type_intrinsic)
      return NULL;

   nir_intrinsic_instr *intr = nir_instr_as_intrinsic(instr);
   if (intr->intrinsic != nir_intrinsic_load_deref &&
       intr->intrinsic != nir_intrinsic_store_deref)
      return NULL;

   *deref = nir_src_as_deref(intr->src[0]);
   nir_variable *var = nir_deref_instr_get_variable(*deref);

   if (!var || var->data.mode != nir_var_function_temp ||
       tables[var->index].varies)
      return NULL;

   return &tables[var->index];
}

static void
record_store(void *memctx, struct table *table, nir_intrinsic_instr *store,
             nir_deref_instr *deref)
{
   if (nir_deref_instr_has_indirect(deref) ||
       nir_deref_instr_is_known_out_of_bounds(deref)) {
      table->varies = true;
      return;
   }

   if (!table->values) {
      unsigned count = nr_scalars(nir_deref_instr_get_variable(deref)->type);
      table->values = rzalloc_array(memctx, nir_const_value, count);
      table->written = BITSET_RZALLOC(memctx, count);
   }

   unsigned first = nir_deref_instr_get_const_offset(deref, count_scalars);
   nir_block *block = store->instr.block;

   u_foreach_bit(c, nir_intrinsic_write_mask(store)) {
      nir_scalar s = nir_scalar_resolved(store->src[1].ssa, c);

      if (!nir_scalar_is_const(s)) {
         table->varies |= !nir_scalar_is_undef(s);
         continue;
      }

      nir_const_value value =
         nir_const_value_for_raw_uint(nir_scalar_as_uint(s), s.def->bit_size);

      /* Such as a zero initializer. That is fine if nothing can read it. */
      if (BITSET_TEST(table->written, first + c) &&
          table->values[first + c].u64 != value.u64) {
         table->varies |=
            table->read || (table->overwritten_in &&
                            !nir_block_dominates(table->overwritten_in, block));
         table->overwritten_in = block;
      }

      table->values[first + c] = value;
      BITSET_SET(table->written, first + c);
   }
}

/* A read of something unwritten is undefined, so it may as well give the value
 * that is written later or on another path.
 */
static struct table *
find_tables(void *memctx, nir_function_impl *impl, unsigned min_scalars)
{
   struct table *tables =
      rzalloc_array(memctx, struct table, nir_function_impl_index_vars(impl));

   nir_foreach_function_temp_variable(var, impl) {
      tables[var->index].varies = glsl_type_is_vector_or_scalar(var->type) ||
                                  glsl_contains_opaque(var->type) ||
                                  nr_scalars(var->type) < min_scalars;
   }

   nir_metadata_require(impl, nir_metadata_dominance);

   nir_foreach_block(block, impl) {
      nir_foreach_instr(instr, block) {
         nir_deref_instr *deref;
         struct table *table = accessed_table(tables, instr, &deref);

         if (instr->type == nir_instr_type_deref) {
            deref = nir_instr_as_deref(instr);

            if (deref->deref_type == nir_deref_type_var &&
                deref->var->data.mode == nir_var_function_temp &&
                nir_deref_instr_has_complex_use(deref, 0))
               tables[deref->var->index].varies = true;
         } else if (table && nir_instr_def(instr)) {
            table->read = true;
            table->varies |= table->overwritten_in &&
                             !nir_block_dominates(table->overwritten_in, block);
         } else if (table) {
            record_store(memctx, table, nir_instr_as_intrinsic(instr), deref);
         }
      }
   }

   return tables;
}

/* Turns a copy of a table into stores of constants, for the next round. */
static bool
fold_direct_read(nir_builder *b, nir_intrinsic_instr *intr, void *tables)
{
   nir_deref_instr *deref;
   struct table *table = accessed_table(tables, &intr->instr, &deref);

   if (!table || !table->values ||
       intr->intrinsic != nir_intrinsic_load_deref ||
       nir_deref_instr_has_indirect(deref) ||
       nir_deref_instr_is_known_out_of_bounds(deref))
      return false;

   unsigned first = nir_deref_instr_get_const_offset(deref, count_scalars);

   b->cursor = nir_before_instr(&intr->instr);
   nir_def_replace(&intr->def,
                   nir_build_imm(b, intr->def.num_components,
                                 intr->def.bit_size, table->values + first));
   return true;
}

/* The size of a binary tree over some values, once equal leaves are merged */
static unsigned
count_selects(const nir_const_value *values, unsigned count, unsigned stride)
{
   if (count == 1)
      return 0;

   const nir_const_value *upper = values + (count / 2) * stride;
   unsigned selects = count_selects(values, count / 2, stride) +
                      count_selects(upper, count - count / 2, stride);

   return selects + (selects || values->u64 != upper->u64);
}

static bool
is_cheap_to_select(const struct table *table, nir_deref_instr *deref)
{
   unsigned size_B, align_B;
   glsl_get_word_size_align_bytes(nir_deref_instr_get_variable(deref)->type,
                                  &size_B, &align_B);

   if (size_B > MAX_SELECTED_SIZE_B || !nir_deref_instr_has_indirect(deref))
      return !nir_deref_instr_has_indirect(deref);

   unsigned first = 0, count = 1, stride = 0, nr_indirect = 0;

   for (nir_deref_instr *d = deref; d->deref_type != nir_deref_type_var;
        d = nir_deref_instr_parent(d)) {
      const struct glsl_type *parent = nir_deref_instr_parent(d)->type;

      if (d->deref_type == nir_deref_type_struct) {
         for (unsigned f = 0; f < d->strct.index; ++f)
            first += nr_scalars(glsl_get_struct_field(parent, f));
      } else if (nir_src_is_const(d->arr.index)) {
         first +=
            MIN2(nir_src_as_uint(d->arr.index), glsl_get_length(parent) - 1) *
            nr_scalars(d->type);
      } else {
         count *= glsl_get_length(parent);
         stride = nr_scalars(d->type);
         nr_indirect++;
      }
   }

   unsigned selects = 0;

   for (unsigned c = 0; c < glsl_get_vector_elements(deref->type); ++c) {
      selects += nr_indirect > 1
                    ? count - 1
                    : count_selects(table->values + first + c, count, stride);
   }

   return selects <= MAX_SELECTS;
}

/* nir_opt_large_constants packs small tables into integers. That beats a load
 * only for one integer of 32 bits, which needs no conversion.
 */
static bool
is_cheap_to_unpack(const struct table *table, const struct glsl_type *type)
{
   const struct glsl_type *element = glsl_without_array(type);

   if (!glsl_type_is_array(type) || glsl_type_is_array_of_arrays(type) ||
       !glsl_type_is_scalar(element))
      return false;

   int64_t min = INT64_MAX, max = INT64_MIN;

   for (unsigned i = 0; i < glsl_get_length(type); ++i) {
      int64_t value =
         nir_const_value_as_int(table->values[i], glsl_get_bit_size(element));
      min = MIN2(min, value);
      max = MAX2(max, value);
   }

   unsigned bits = util_last_bit64((uint64_t)max - (uint64_t)min);
   return util_next_power_of_two(bits) * glsl_get_length(type) <= 32;
}

/* Returns the values that are left. */
static const nir_const_value *
initialize(nir_builder *b, nir_deref_instr *deref,
           const nir_const_value *values)
{
   if (glsl_type_is_vector_or_scalar(deref->type)) {
      unsigned count = glsl_get_vector_elements(deref->type);
      nir_def *imm =
         nir_build_imm(b, count, glsl_get_bit_size(deref->type), values);

      nir_store_deref(b, deref, imm, nir_component_mask(count));
      return values + count;
   }

   for (unsigned i = 0; i < glsl_get_length(deref->type); ++i) {
      values = initialize(b,
                          glsl_type_is_struct(deref->type)
                             ? nir_build_deref_struct(b, deref, i)
                             : nir_build_deref_array_imm(b, deref, i),
                          values);
   }

   return values;
}

static nir_deref_instr *
build_replacement_deref(nir_builder *b, const struct table *table,
                        const struct glsl_type *type)
{
   nir_deref_instr *deref = nir_build_deref_var(b, table->replacement);
   return deref->type == type ? deref : nir_build_deref_struct(b, deref, 0);
}

static void
create_replacement(nir_builder *b, struct table *table, nir_variable *var)
{
   /* A struct is never packed. Its second field aligns it for any type, since
    * tables with the same bytes share a place.
    */
   const struct glsl_struct_field fields[] = {
      {.type = var->type, .name = "table", .location = -1, .offset = -1},
      {.type = glsl_uint64_t_type(),
       .name = "pad",
       .location = -1,
       .offset = -1},
   };

   const struct glsl_type *type =
      is_cheap_to_unpack(table, var->type)
         ? var->type
         : glsl_struct_type(fields, ARRAY_SIZE(fields), "table", false);

   table->replacement = nir_local_variable_create(b->impl, type, var->name);
   b->cursor = nir_before_impl(b->impl);
   initialize(b, build_replacement_deref(b, table, var->type), table->values);
}

static nir_deref_instr *
build_clamped_deref(nir_builder *b, struct hash_table *range_ht,
                    const struct table *table, nir_deref_instr *deref)
{
   if (deref->deref_type == nir_deref_type_var)
      return build_replacement_deref(b, table, deref->type);

   nir_deref_instr *parent =
      build_clamped_deref(b, range_ht, table, nir_deref_instr_parent(deref));

   if (deref->deref_type == nir_deref_type_struct)
      return nir_build_deref_struct(b, parent, deref->strct.index);

   nir_def *index = deref->arr.index.ssa;
   unsigned last = glsl_get_length(parent->type) - 1;

   if (index->bit_size > 32 ||
       nir_unsigned_upper_bound(b->shader, range_ht, nir_get_scalar(index, 0)) >
          last)
      index = nir_umin_imm(b, index, last);

   return nir_build_deref_array(b, parent, index);
}

static bool
move_tables(void *memctx, nir_function_impl *impl, struct table *tables)
{
   nir_builder b = nir_builder_create(impl);
   struct hash_table *range_ht = _mesa_pointer_hash_table_create(memctx);
   bool any = false;

   nir_foreach_block(block, impl) {
      nir_foreach_instr(instr, block) {
         nir_deref_instr *deref;
         struct table *table = accessed_table(tables, instr, &deref);

         if (table && table->values && !table->worth_moving &&
             nir_instr_def(instr))
            any |= table->worth_moving = !is_cheap_to_select(table, deref);
      }
   }

   if (!any)
      return false;

   /* The replacements' own accesses come before the start, or are behind us. */
   nir_foreach_block(block, impl) {
      nir_foreach_instr_safe(instr, block) {
         nir_deref_instr *deref;
         struct table *table = accessed_table(tables, instr, &deref);

         if (!table || !table->worth_moving)
            continue;

         if (!table->replacement)
            create_replacement(&b, table, nir_deref_instr_get_variable(deref));

         if (nir_instr_def(instr)) {
            b.cursor = nir_before_instr(instr);
            nir_src_rewrite(
               &nir_instr_as_intrinsic(instr)->src[0],
               &build_clamped_deref(&b, range_ht, table, deref)->def);
         } else {
            nir_instr_remove(instr);
         }
      }
   }

   return nir_progress(true, impl, nir_metadata_control_flow);
}

static bool
has_local_array(nir_function_impl *impl, unsigned min_scalars)
{
   nir_foreach_function_temp_variable(var, impl) {
      if (!glsl_type_is_vector_or_scalar(var->type) &&
          !glsl_contains_opaque(var->type) &&
          nr_scalars(var->type) >= min_scalars)
         return true;
   }

   return false;
}

bool
hk_nir_opt_constant_tables(nir_shader *nir, unsigned min_scalars)
{
   nir_function_impl *impl = nir_shader_get_entrypoint(nir);

   if (!has_local_array(impl, min_scalars))
      return nir_no_progress(impl);

   void *memctx = ralloc_context(NULL);
   bool progress = nir_split_var_copies(nir);
   progress |= nir_lower_var_copies(nir);

   struct table *tables;

   for (;;) {
      tables = find_tables(memctx, impl, min_scalars);

      if (!nir_shader_intrinsics_pass(nir, fold_direct_read,
                                      nir_metadata_control_flow, tables))
         break;

      nir_opt_constant_folding(nir);
      progress = true;
   }

   unsigned nr_original = exec_list_length(&impl->locals);

   if (move_tables(memctx, impl, tables)) {
      /* Making the other variables global hides them. */
      nir_foreach_function_temp_variable_safe(var, impl) {
         if (!nr_original--)
            break;

         exec_node_remove(&var->node);
         var->data.mode = nir_var_shader_temp;
         nir_shader_add_variable(nir, var);
      }

      nir_opt_dce(nir);
      nir_fixup_deref_modes(nir);

      /* Pack first. A packed table has no place for an equal one to share. */
      nir_opt_large_constants(nir, NULL, UINT_MAX);
      nir_opt_large_constants(nir, NULL, 0);

      nir_lower_global_vars_to_local(nir);
      nir_remove_dead_variables(nir, nir_var_shader_temp, NULL);
      nir_opt_dce(nir);
      progress = true;
   }

   ralloc_free(memctx);
   return nir_progress(progress, impl, nir_metadata_control_flow);
}

static bool
lower_load_constant(nir_builder *b, nir_intrinsic_instr *intr, void *uniform)
{
   if (intr->intrinsic != nir_intrinsic_load_constant)
      return false;

   b->cursor = nir_before_instr(&intr->instr);

   /* Add the base first, so that the preamble can. */
   nir_def *address = nir_load_preamble(b, 1, 64, .base = *(unsigned *)uniform);
   address = nir_iadd_imm(b, address, nir_intrinsic_base(intr));
   address = nir_iadd(b, address, nir_u2u64(b, intr->src[0].ssa));

   /* The offset is in range on any path, so the load can leave a branch. */
   nir_def_replace(&intr->def,
                   nir_load_global_constant(
                      b, intr->def.num_components, intr->def.bit_size, address,
                      .align_mul = nir_intrinsic_align_mul(intr),
                      .align_offset = nir_intrinsic_align_offset(intr),
                      .access = ACCESS_NON_WRITEABLE | ACCESS_CAN_REORDER |
                                ACCESS_CAN_SPECULATE));
   return true;
}

bool
hk_nir_lower_load_constant(nir_shader *nir, unsigned uniform)
{
   return nir_shader_intrinsics_pass(nir, lower_load_constant,
                                     nir_metadata_control_flow, &uniform);
}
