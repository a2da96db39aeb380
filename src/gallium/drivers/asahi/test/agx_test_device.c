/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "agx_test_device.h"

#include "compiler/nir/nir_builder.h"
#include "sw/null/null_sw_winsys.h"
#include "util/u_draw.h"
#include "util/u_inlines.h"
#include "../agx_public.h"
#include "../agx_state.h"

/* The driver cannot free all that it allocates, so one context serves all. */
static struct pipe_context *pctx;
static struct pipe_resource *buffer;
static void *vs, *fs, *elements;
static bool testing_fragment;
static const uint8_t *last_draw;

static void
create_context(void)
{
   glsl_type_singleton_init_or_ref();
   struct pipe_screen *screen = agx_screen_create(0, NULL, null_sw_create());
   pctx = screen->context_create(screen, NULL, 0);
   buffer = pipe_buffer_create(screen, PIPE_BIND_VERTEX_BUFFER, 0, 4096);

   struct pipe_resource *colour =
      screen->resource_create(screen, &(struct pipe_resource){
                                         .target = PIPE_TEXTURE_2D,
                                         .format = PIPE_FORMAT_R8G8B8A8_UNORM,
                                         .bind = PIPE_BIND_RENDER_TARGET,
                                         .width0 = 16,
                                         .height0 = 16,
                                         .depth0 = 1,
                                         .array_size = 1,
                                      });

   struct pipe_framebuffer_state fb = {
      .width = 16, .height = 16, .nr_cbufs = 1};
   fb.cbufs[0] = pctx->create_surface(
      pctx, colour, &(struct pipe_surface){.format = colour->format});
   pctx->set_framebuffer_state(pctx, &fb);

   struct pipe_viewport_state viewport = {{8, 8, 1}, {8, 8, 0}};
   pctx->set_viewport_states(pctx, 0, 1, &viewport);

   struct pipe_blend_state blend = {.rt[0].colormask = PIPE_MASK_RGBA};
   struct pipe_rasterizer_state rasterizer = {0};
   struct pipe_depth_stencil_alpha_state zsa = {0};
   pctx->bind_depth_stencil_alpha_state(
      pctx, pctx->create_depth_stencil_alpha_state(pctx, &zsa));
   pctx->bind_blend_state(pctx, pctx->create_blend_state(pctx, &blend));
   pctx->bind_rasterizer_state(
      pctx, pctx->create_rasterizer_state(pctx, &rasterizer));

   struct pipe_constant_buffer cb = {.buffer = buffer, .buffer_size = 4096};
   pctx->set_constant_buffer(pctx, PIPE_SHADER_VERTEX, 0, false, &cb);
   pctx->set_constant_buffer(pctx, PIPE_SHADER_FRAGMENT, 0, false, &cb);
}

static struct pipe_shader_state
build_shader(bool fragment, const struct agx_test_shader *shader)
{
   nir_builder b = nir_builder_init_simple_shader(
      fragment ? MESA_SHADER_FRAGMENT : MESA_SHADER_VERTEX, &agx_nir_options,
      "test");
   b.exact = true;

   nir_ssa_def *value = fragment ? nir_channel(&b, nir_load_frag_coord(&b), 0)
                                 : nir_u2f32(&b, nir_load_vertex_id(&b));

   for (unsigned i = 0; i < shader->nr_vertex_buffers; ++i) {
      nir_variable *in = nir_variable_create(b.shader, nir_var_shader_in,
                                             glsl_float_type(), "in");
      in->data.location = VERT_ATTRIB_GENERIC(i);
      in->data.driver_location = i;
      value = nir_fadd(&b, value, nir_load_var(&b, in));
   }

   if (shader->preamble) {
      nir_ssa_def *zero = nir_imm_int(&b, 0);
      b.shader->info.num_ubos = 1;
      value = nir_fadd(
         &b, value,
         nir_load_ubo(&b, 1, 32, zero, zero, .align_mul = 4, .range = 4));
   }

   for (unsigned i = 0; i < shader->nr_constants; ++i)
      value = nir_fmul_imm(&b, value, shader->constants[i]);

   nir_variable *out = nir_variable_create(b.shader, nir_var_shader_out,
                                           glsl_vec4_type(), "out");
   out->data.location = fragment ? FRAG_RESULT_DATA0 : VARYING_SLOT_POS;
   nir_store_var(&b, out, nir_vec4(&b, value, value, value, value), 0xf);
   nir_shader_gather_info(b.shader, b.impl);

   return (struct pipe_shader_state){.type = PIPE_SHADER_IR_NIR,
                                     .ir.nir = b.shader};
}

void
agx_test_flush(void)
{
   pctx->flush(pctx, NULL, 0);
}

void
agx_test_bind(const struct agx_test_shader *shader)
{
   if (!pctx)
      create_context();

   agx_test_flush();
   testing_fragment = shader->fragment;

   const struct agx_test_shader plain = {0};
   struct pipe_shader_state states[] = {
      build_shader(false, shader->fragment ? &plain : shader),
      build_shader(true, shader->fragment ? shader : &plain),
   };

   if (vs) {
      /* The driver's delete_vs_state would leak the variants. */
      pctx->delete_fs_state(pctx, vs);
      pctx->delete_fs_state(pctx, fs);
      pctx->delete_vertex_elements_state(pctx, elements);
   }

   /* The driver never frees a shader's NIR. */
   ralloc_steal(pctx, states[0].ir.nir);
   ralloc_steal(pctx, states[1].ir.nir);
   vs = pctx->create_vs_state(pctx, &states[0]);
   fs = pctx->create_fs_state(pctx, &states[1]);
   pctx->bind_vs_state(pctx, vs);
   pctx->bind_fs_state(pctx, fs);

   struct pipe_vertex_buffer buffers[AGX_MAX_VBUFS] = {0};
   struct pipe_vertex_element layout[AGX_MAX_VBUFS] = {0};
   unsigned count = shader->nr_vertex_buffers;

   for (unsigned i = 0; i < count; ++i) {
      buffers[i].stride = 4;
      buffers[i].buffer.resource = buffer;
      layout[i].vertex_buffer_index = i;
      layout[i].src_format = PIPE_FORMAT_R32_FLOAT;
   }

   elements = pctx->create_vertex_elements_state(pctx, count, layout);
   pctx->bind_vertex_elements_state(pctx, elements);
   pctx->set_vertex_buffers(pctx, 0, count, AGX_MAX_VBUFS - count, false,
                            buffers);
}

void
agx_test_draw(void)
{
   struct agx_context *ctx = agx_context(pctx);
   last_draw = ctx->batch->encoder_current;
   ctx->dirty = ~0;
   util_draw_arrays(pctx, PIPE_PRIM_TRIANGLES, 0, 3);
}

static struct agx_shader_info *
tested_info(void)
{
   struct agx_context *ctx = agx_context(pctx);
   return testing_fragment ? &ctx->fs->info : &ctx->vs->info;
}

void
agx_test_replace_constants(unsigned base, const uint16_t *data, unsigned length)
{
   struct agx_shader_info *info = tested_info();
   agx_test_flush();

   info->push_ranges -=
      info->push[info->push_ranges - 1].type == AGX_PUSH_CONSTANTS;
   info->push_count = base + length;

   if (length) {
      info->push[info->push_ranges++] = (struct agx_push){
         .type = AGX_PUSH_CONSTANTS,
         .base = base,
         .length = length,
      };
   }

   for (unsigned i = 0; i < length; ++i)
      info->constants[i] = data[i];
}

static const uint8_t *
map(struct agx_pool *pool, uint64_t address)
{
   util_dynarray_foreach(&pool->bos, struct agx_bo *, bo) {
      if (address - (*bo)->ptr.gpu < (*bo)->size)
         return (uint8_t *)(*bo)->ptr.cpu + (address - (*bo)->ptr.gpu);
   }

   abort();
}

static const uint8_t *
find_records(struct agx_pool *pool)
{
   /* The fragment pipeline is the last thing that a draw puts in this pool. */
   if (testing_fragment) {
      return (uint8_t *)pool->transient_bo->ptr.cpu +
             ROUND_DOWN_TO(pool->transient_offset, 4096);
   }

   const uint8_t *word = last_draw + AGX_VDM_STATE_LENGTH +
                         AGX_VDM_STATE_VERTEX_SHADER_WORD_0_LENGTH;
   agx_unpack(stderr, word, VDM_STATE_VERTEX_SHADER_WORD_1, state);
   return map(pool, state.pipeline);
}

void
agx_test_read_uniforms(struct agx_test_uniforms *out)
{
   struct agx_batch *batch = agx_context(pctx)->batch;
   struct agx_shader_info *info = tested_info();
   *out = (struct agx_test_uniforms){.push_count = info->push_count};

   for (unsigned i = 0; i < info->push_ranges; ++i) {
      if (info->push[i].type == AGX_PUSH_CONSTANTS)
         out->constants_base = info->push[i].base;
   }

   for (const uint8_t *record = find_records(&batch->pipeline_pool);
        *record == AGX_USC_CONTROL_UNIFORM ||
        *record == AGX_USC_CONTROL_UNIFORM_HIGH;
        record += AGX_USC_UNIFORM_LENGTH) {
      /* By hand, so that a mistake in cmdbuf.xml cannot cancel itself out */
      uint64_t bits = 0;
      memcpy(&bits, record, sizeof(bits));
      unsigned start = (bits >> 8) & 0xff, size = ((bits >> 20) & 63) ?: 64;
      uint64_t address = (bits >> 26) << 2;

      out->crossed_256 |= start + size > 256;
      start += *record == AGX_USC_CONTROL_UNIFORM_HIGH ? 256 : 0;

      for (unsigned slot = start; slot < MIN2(start + size, 512); ++slot) {
         memcpy(&out->values[slot], map(&batch->pool, address), 2);
         out->times_written[slot]++;
         out->sources[slot] = address;
         address += 2;
      }
   }
}
