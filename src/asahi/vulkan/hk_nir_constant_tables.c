/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/*
 * SPIR-V has no constant memory, so a table read at a run-time index arrives as
 * a local array that every invocation fills. One walk follows what each local
 * variable holds, and turns such a read into a load if that is constants, a
 * part of another table, or a choice among those. The stores then die.
 */

#include "hk_nir_constant_tables.h"
#include "nir_builder.h"

/* A load is slower than a select, so it has to replace several. */
#define MAX_SELECTS 4

/* What a variable holds after a run of stores in one block */
struct version {
   struct version *previous;
   nir_block *block;
   nir_cursor end;
   nir_def *place; /* Its offset in the constant data, if it has one */
   int read, located, merged, unknown_slots;
   nir_scalar scalars[]; /* By byte. If none is unknown, gaps are undefined. */
};

struct table {
   const glsl_type *layout; /* NULL if the variable is not followed */
   unsigned size_B;
   int64_t budget_B;
   struct util_dynarray stores; /* The blocks of those to come, last first */
   struct version *latest;
   nir_variable *place; /* Of the live version, where several reach a read */
};

struct access {
   nir_intrinsic_instr *intr;
   struct table *table;
   unsigned min_B, step_B, count, nr_indices;
   struct index {
      nir_def *def;
      unsigned count, stride_B;
   } indices[8];

   /* The rest is for loads. If merged, an earlier version may be live. */
   struct version *version;
   bool merged;
   float selects;
   nir_def *replacement;
};

struct state {
   nir_function_impl *impl;
   struct table *tables;
   struct access **loads;       /* By SSA index */
   struct hash_table_u64 *ends; /* Of the tables in the constant data */
   int early, fuel;             /* The fuel bounds the search for one source */
};

static bool
is_fixed(nir_scalar x)
{
   return !x.def || nir_scalar_is_undef(x) || nir_scalar_is_const(x);
}

static uint64_t
bits_of(nir_scalar x)
{
   return x.def && nir_scalar_is_const(x) ? nir_scalar_as_uint(x) : 0;
}

static const glsl_type *
follow(nir_deref_instr *d, struct access *a)
{
   if (d->deref_type == nir_deref_type_var)
      return a->table->layout;

   const glsl_type *type = follow(nir_deref_instr_parent(d), a);
   if (d->deref_type == nir_deref_type_struct) {
      a->min_B += glsl_get_struct_field_offset(type, d->strct.index);
      return glsl_get_struct_field(type, d->strct.index);
   }

   struct index i = {d->arr.index.ssa, glsl_get_length(type),
                     glsl_get_explicit_stride(type) ?: a->step_B};

   if (nir_def_is_const(i.def) && nir_src_as_uint(d->arr.index) < i.count)
      a->min_B += nir_src_as_uint(d->arr.index) * i.stride_B;
   else if (a->nr_indices < ARRAY_SIZE(a->indices))
      a->count *= (a->indices[a->nr_indices++] = i).count;
   else
      a->table->layout = NULL;

   return glsl_get_array_element(type);
}

/* Does an instruction load from, or store to, a variable that we follow? */
static bool
parse_access(struct state *s, nir_instr *instr, struct access *a)
{
   *a = (struct access){(nir_intrinsic_instr *)instr, .count = 1};

   if (instr->type != nir_instr_type_intrinsic ||
       (a->intr->intrinsic != nir_intrinsic_load_deref &&
        a->intr->intrinsic != nir_intrinsic_store_deref))
      return false;

   nir_deref_instr *deref = nir_src_as_deref(a->intr->src[0]);
   nir_variable *var = nir_deref_instr_get_variable(deref);
   if (!var || var->data.mode != nir_var_function_temp)
      return false;

   a->table = &s->tables[var->index];
   a->version = a->table->latest;
   a->step_B = glsl_get_bit_size(deref->type) / 8 ?: 4;
   return a->table->layout && follow(deref, a);
}

/* The offset of the nth element that an access can reach */
static unsigned
element_B(const struct access *a, unsigned n)
{
   unsigned offset_B = a->min_B;

   for (int i = a->nr_indices - 1; i >= 0; n /= a->indices[i--].count)
      offset_B += (n % a->indices[i].count) * a->indices[i].stride_B;

   return offset_B;
}

static void
survey(struct state *s, nir_instr *instr)
{
   nir_deref_instr *d = (nir_deref_instr *)instr;
   struct access a;

   if (instr->type == nir_instr_type_deref &&
       d->deref_type == nir_deref_type_var &&
       d->modes == nir_var_function_temp &&
       nir_deref_instr_has_complex_use(d, 0)) {
      s->tables[d->var->index].layout = NULL;
   } else if (parse_access(s, instr, &a) && !nir_instr_def(instr)) {
      util_dynarray_append(&a.table->stores, instr->block->index);
      a.table->budget_B += 128;
      a.table->layout = a.nr_indices ? NULL : a.table->layout;
   }
}

/* Is every path to a block free of the stores to come, from `since` on? */
static bool
holds_until(const struct table *t, nir_block *since, nir_block *block)
{
   for (nir_cf_node *n = &block->cf_node; n && t->stores.size; n = n->parent) {
      if (n->type == nir_cf_node_loop &&
          nir_cf_node_cf_tree_first(n)->index > since->index &&
          nir_cf_node_cf_tree_last(n)->index >=
             util_dynarray_top(&t->stores, uint32_t))
         return false;
   }

   return nir_block_dominates(since, block);
}

static void
visit_store(struct state *s, struct table *t, const struct access *a)
{
   struct version *v = t->latest;
   nir_block *since = v ? v->block : nir_start_block(s->impl);
   nir_block *block = a->intr->instr.block;

   if (!v || v->read || since != block) {
      /* Each version is a copy, so keep them in proportion to the code. */
      if ((t->budget_B -= t->size_B) < 0) {
         t->layout = NULL;
         return;
      }

      v = rzalloc_size(s->tables, sizeof(*v) + t->size_B * sizeof(nir_scalar));
      *v = (struct version){.previous = t->latest, .block = block};
      if (!holds_until(t, since, block)) {
         v->unknown_slots = glsl_get_component_slots(t->layout);
      } else if (v->previous) {
         v->unknown_slots = v->previous->unknown_slots;
         typed_memcpy(v->scalars, v->previous->scalars, t->size_B);
      }
   }

   u_foreach_bit(c, nir_intrinsic_write_mask(a->intr)) {
      nir_scalar *x = &v->scalars[a->min_B + c * a->step_B];
      v->unknown_slots -= x->def ? 0 : DIV_ROUND_UP(a->step_B, 4);
      *x = nir_scalar_resolved(a->intr->src[1].ssa, c);
   }

   v->end = nir_after_instr(&a->intr->instr);
   t->latest = v;
   t->stores.size -= sizeof(uint32_t);
}

/* Equal tables share a place, which is aligned for any type. */
static unsigned
add_data(struct state *s, nir_shader *nir, const nir_scalar *x, unsigned size_B)
{
   unsigned base = align(nir->constant_data_size, 8);
   uint8_t *data = nir->constant_data = rerzalloc_size(
      nir, nir->constant_data, nir->constant_data_size, base + size_B);

   for (unsigned i = 0; i < size_B; ++i) {
      for (uint64_t bits = bits_of(x[i]), j = base + i; bits; bits >>= 8)
         data[j++] = bits;
   }

   uint64_t key = (uint64_t)size_B << 32 | _mesa_hash_data(data + base, size_B);
   uintptr_t end = (uintptr_t)_mesa_hash_table_u64_search(s->ends, key);

   if (!end || memcmp(data + end - size_B, data + base, size_B) != 0) {
      end = nir->constant_data_size = base + size_B;
      _mesa_hash_table_u64_insert(s->ends, key, (void *)end);
   }

   return end - size_B;
}

/* Were the scalars copied, in order, from where this load reads? */
static bool
is_part(struct state *s, nir_scalar *x, unsigned size_B, struct access *of)
{
   for (unsigned i = 0; i < size_B; ++i) {
      struct access *a = is_fixed(x[i]) ? NULL : s->loads[x[i].def->index];
      if (x[i].def &&
          (!a || a->version != of->version || a->merged != of->merged ||
           a->min_B + x[i].comp * a->step_B != of->min_B + i ||
           memcmp(a->indices, of->indices, sizeof(a->indices)) != 0))
         return false;
   }

   return element_B(of, of->count - 1) + size_B <= of->table->size_B;
}

static nir_scalar
select_src(nir_scalar x, unsigned i)
{
   return nir_scalar_is_alu(x) && nir_scalar_alu_op(x) == nir_op_bcsel
             ? nir_scalar_chase_movs(nir_scalar_chase_alu_src(x, i))
             : (nir_scalar){0};
}

static nir_def *locate_load(struct state *s, struct access *a, unsigned *base);

/* The offset of some scalars in the constant data, or NULL */
static nir_def *
locate(struct state *s, nir_builder *b, nir_scalar *x, unsigned size_B)
{
   unsigned first = 0, base;
   while (first < size_B && is_fixed(x[first]))
      first++;

   if (first == size_B)
      return nir_imm_int(b, add_data(s, b->shader, x, size_B));

   struct access *load = s->loads[x[first].def->index];
   nir_scalar cond = select_src(x[first], 0);
   nir_def *arms[2];

   if (--s->fuel > 0 && load && is_part(s, x, size_B, load) &&
       (arms[0] = locate_load(s, load, &base)))
      return nir_iadd_imm(b, arms[0], base);

   for (unsigned a = 0; a < 2; ++a) {
      nir_scalar *arm = ralloc_array(s->tables, nir_scalar, size_B);
      for (unsigned i = 0; i < size_B; ++i) {
         arm[i] = is_fixed(x[i]) ? x[i] : select_src(x[i], 1 + a);
         if (!is_fixed(x[i]) && !nir_scalar_equal(select_src(x[i], 0), cond))
            return NULL;
      }

      if (!cond.def || s->fuel <= 0 || !(arms[a] = locate(s, b, arm, size_B)))
         return NULL;
   }

   return nir_bcsel(b, nir_mov_scalar(b, cond), arms[0], arms[1]);
}

/* The constant part of the offset goes in `base`, for the preamble to add. */
static nir_def *
locate_load(struct state *s, struct access *a, unsigned *base)
{
   struct table *t = a->table;
   nir_builder b = nir_builder_at(nir_before_impl(s->impl));

   if (a->merged && !t->place) {
      t->place = nir_local_variable_create(s->impl, glsl_uint_type(), "place");
      nir_store_var(&b, t->place, nir_imm_int(&b, 0), 1);
   }

   for (struct version *v = a->version; v; v = a->merged ? v->previous : NULL) {
      b.cursor = v->end;
      if (!v->located++ && v->unknown_slots <= 0)
         v->place = locate(s, &b, v->scalars, t->size_B);

      v->end = b.cursor;
      if (!v->place)
         return NULL;

      if (a->merged && !v->merged++)
         nir_store_var(&b, t->place, v->place, 1);
   }

   b.cursor = nir_before_instr(&a->intr->instr);
   nir_def *sum = a->merged ? nir_load_var(&b, t->place) : a->version->place;
   *base = a->min_B + bits_of(nir_get_scalar(sum, 0));

   /* A load scales its index for free, so count in the largest unit we can. */
   unsigned unit_B = nir_def_is_const(sum) ? 16 : a->step_B;
   for (unsigned i = 0; i < a->nr_indices; ++i)
      unit_B = MIN2(unit_B, a->indices[i].stride_B & -a->indices[i].stride_B);

   sum = nir_def_is_const(sum) ? nir_imm_int(&b, 0)
                               : nir_udiv_imm(&b, sum, unit_B);

   for (struct index *i = a->indices; i < a->indices + a->nr_indices; ++i) {
      nir_def *index = nir_umin_imm(&b, i->def, i->count - 1);
      sum = nir_iadd(&b, sum, nir_imul_imm(&b, index, i->stride_B / unit_B));
   }

   return nir_amul_imm(&b, sum, unit_B);
}

/* Scalars that pack into one word take a shift and a mask, and no clamp. */
static nir_def *
unpack(nir_builder *b, const struct access *a)
{
   uint32_t bits = 1u << util_logbase2(32 / a->count), word = 0;

   for (unsigned n = 0; n < 32 / bits; ++n) {
      uint64_t value = bits_of(a->version->scalars[element_B(a, n)]);
      if (value >> bits)
         return NULL;

      word |= value << (n * bits);
   }

   nir_def *shift = nir_imul_imm(b, a->indices[0].def, bits);
   nir_def *x = nir_ushr(b, nir_imm_int(b, word), shift);
   return nir_u2uN(b, nir_iand_imm(b, x, BITFIELD_MASK(bits)), 8 * a->step_B);
}

/* Adds a select for each change of value. Returns whether all are constants. */
static bool
count_selects(struct state *s, struct access *a, unsigned at_B)
{
   uint64_t last = bits_of(a->version->scalars[a->min_B + at_B]);
   bool fixed = !a->merged && a->version->unknown_slots <= 0;

   for (struct version *v = a->version; v; v = a->merged ? v->previous : NULL) {
      for (unsigned n = 0; n < a->count; ++n) {
         nir_scalar x = v->scalars[element_B(a, n) + at_B];
         struct access *l = is_fixed(x) ? NULL : s->loads[x.def->index];

         a->selects += l ? l->selects / x.def->num_components : !is_fixed(x);
         a->selects += bits_of(x) != last;
         fixed &= is_fixed(x);
         last = bits_of(x);
      }
   }

   return fixed;
}

static void
visit_load(struct state *s, struct table *t, struct access *a)
{
   nir_builder b = nir_builder_at(nir_before_instr(&a->intr->instr));
   nir_def *def = &a->intr->def, *value = NULL, *offset;
   unsigned n = def->num_components, base;
   nir_block *block = nir_def_block(def), *start = nir_start_block(s->impl);

   a->merged = t->latest && !holds_until(t, t->latest->block, block);
   if (!t->latest || (a->merged && !holds_until(t, start, block)))
      return;

   /* agx_preprocess_nir would index this in scratch. */
   bool large = a->nr_indices && t->size_B > 256;
   bool counted = s->early ? a->count < 256 : !large, fixed = counted;
   nir_const_value same[NIR_MAX_VEC_COMPONENTS];

   for (unsigned c = 0; c < n && counted; ++c) {
      fixed &= count_selects(s, a, c * a->step_B);
      same[c].u64 = bits_of(a->version->scalars[a->min_B + c * a->step_B]);
   }

   if (fixed && !a->selects)
      return nir_def_replace(def, nir_build_imm(&b, n, def->bit_size, same));

   a = s->loads[def->index] = ralloc_memdup(s->tables, a, sizeof(*a));
   a->version->read = true;
   s->fuel = 256;

   /* Constants can wait to see whether unrolling makes the index constant. */
   if (!a->nr_indices || (s->early && fixed))
      return;

   a->selects = large ? INFINITY : a->selects;
   if (fixed && n == 1 && a->nr_indices == 1 && a->count <= 32 &&
       a->selects > 3)
      value = unpack(&b, a);

   /* Each index adds to the address, and so does a copy or a choice. */
   if (!value && a->selects > MAX_SELECTS * (a->nr_indices + 2 * !fixed) &&
       (offset = locate_load(s, a, &base)))
      value = nir_load_constant(&b, n, 8 * a->step_B, offset, .base = base,
                                .align_mul = a->step_B,
                                .range = b.shader->constant_data_size - base);

   a->replacement = value && def->bit_size == 1 ? nir_i2b(&b, value) : value;
}

bool
hk_nir_opt_constant_tables(nir_shader *nir, bool early)
{
   struct state s = {nir_shader_get_entrypoint(nir), .early = early};
   nir_split_var_copies(nir);
   nir_lower_var_copies(nir);
   nir_metadata_require(s.impl, nir_metadata_control_flow);

   unsigned nr_vars = nir_function_impl_index_vars(s.impl), align_B;
   unsigned nr_defs = s.impl->ssa_alloc;
   s.tables = rzalloc_array(NULL, struct table, nr_vars);
   s.loads = rzalloc_array(s.tables, struct access *, nr_defs);
   s.ends = _mesa_hash_table_u64_create(s.tables);

   nir_foreach_function_temp_variable(var, s.impl) {
      struct table *t = &s.tables[var->index];
      util_dynarray_init(&t->stores, s.tables);

      if (!glsl_type_is_vector_or_scalar(var->type) &&
          !glsl_contains_opaque(var->type))
         t->layout = glsl_get_explicit_type_for_size_align(
            var->type, glsl_get_natural_size_align_bytes, &t->size_B, &align_B);
   }

   nir_foreach_block_reverse(block, s.impl) {
      nir_foreach_instr_reverse(instr, block)
         survey(&s, instr);
   }

   nir_foreach_block(block, s.impl) {
      nir_foreach_instr_safe(instr, block) {
         struct access a;
         bool followed = parse_access(&s, instr, &a);

         if (followed && nir_instr_def(instr))
            visit_load(&s, a.table, &a);
         else if (followed)
            visit_store(&s, a.table, &a);
      }
   }

   for (struct access **a = s.loads; a < s.loads + nr_defs; ++a) {
      if (*a && (*a)->replacement)
         nir_def_replace(&(*a)->intr->def, (*a)->replacement);
   }

   ralloc_free(s.tables);
   nir_remove_dead_variables(nir, nir_var_function_temp, NULL);
   return nir_progress(true, s.impl, nir_metadata_control_flow);
}

static bool
lower_load_constant(nir_builder *b, nir_intrinsic_instr *intr, void *uniform)
{
   if (intr->intrinsic != nir_intrinsic_load_constant)
      return false;

   b->cursor = nir_before_instr(&intr->instr);
   nir_def *address = nir_load_preamble(b, 1, 64, .base = *(unsigned *)uniform);
   address = nir_iadd_imm(b, address, nir_intrinsic_base(intr));
   address = nir_iadd(b, address, nir_u2u64(b, intr->src[0].ssa));

   /* The offset is in range on any path, so the load can leave a branch. */
   nir_def *value = nir_load_global_constant(
      b, intr->def.num_components, intr->def.bit_size, address,
      .align_mul = nir_intrinsic_align_mul(intr),
      .access = ACCESS_CAN_REORDER | ACCESS_CAN_SPECULATE);
   nir_def_replace(&intr->def, value);
   return true;
}

bool
hk_nir_lower_load_constant(nir_shader *nir, unsigned uniform)
{
   if (!nir_shader_intrinsics_pass(nir, lower_load_constant,
                                   nir_metadata_control_flow, &uniform))
      return false;

   /* By now, many indices are known to need no clamp. */
   nir_opt_uub(nir, &(nir_opt_uub_options){0});
   return true;
}
