/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

/*
 * A read past the end of a local array is undefined, so two right compilers may disagree on it.
 * After a difference, --verify compiles the reference again so that such a read gives poison.
 */

#pragma once

#include "agx_observer.h"
#include "nir_builder.h"

static inline bool
agx_poison_stray_read(nir_builder *b, nir_intrinsic_instr *load, UNUSED void *data)
{
   if (load->intrinsic != nir_intrinsic_load_deref)
      return false;

   nir_deref_instr *deref = nir_src_as_deref(load->src[0]);
   if (!nir_deref_mode_is(deref, nir_var_function_temp) || !nir_deref_instr_has_indirect(deref))
      return false;

   b->cursor = nir_after_instr(&load->instr);
   nir_def *in_range = nir_imm_true(b);

   for (; deref; deref = nir_deref_instr_parent(deref)) {
      if (deref->deref_type == nir_deref_type_array) {
         unsigned length = glsl_get_length(nir_deref_instr_parent(deref)->type);
         in_range = nir_iand(b, in_range, nir_ult_imm(b, deref->arr.index.ssa, length));
      }
   }

   unsigned bits = load->def.bit_size;
   nir_def *poison = nir_load_preamble(b, 1, 32, .base = AGX_POISON_UNIFORM);

   poison = bits == 1 ? nir_i2b(b, poison) : nir_u2uN(b, poison, bits);
   nir_def_rewrite_uses_after(&load->def, nir_bcsel(b, in_range, &load->def, poison));
   return true;
}

static inline void
agx_poison_stray_reads(nir_shader *nir)
{
   if (AGX_POISONING)
      nir_shader_intrinsics_pass(nir, agx_poison_stray_read, nir_metadata_control_flow, NULL);
}
