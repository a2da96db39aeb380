/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Slots are the 16-bit units of the uniform file. */
#define AGX_POOL_SLOTS 512
#define AGX_POOL_LOW_SLOTS 256
#define AGX_POOL_MAX_FORMS 4

struct agx_constant_form {
   uint64_t bits;

   /* 1, 2 or 4, and also the alignment. 0 if this form is ruled out. */
   uint8_t size_16;
};

/* Asks for any one of several equivalent forms of a constant. */
struct agx_constant_request {
   /* Narrowest first. A request with every form ruled out is ignored. */
   struct agx_constant_form forms[AGX_POOL_MAX_FORMS];

   /* Moves saved if granted, weighted by how often they run */
   uint64_t moves;

   /* Can the readers only reach the low slots? */
   bool low;

   /* The answer: if granted, forms[form] is found at the slot. */
   bool granted;
   uint8_t form;
   uint16_t slot;
};

/* Contents of the slots from base up to, but not including, end. */
struct agx_constant_block {
   unsigned base, end;

   /* Indexed by slot */
   uint16_t data[AGX_POOL_SLOTS];

   /* Size of the constant covering each slot, or 0 for padding */
   uint8_t size_16[AGX_POOL_SLOTS];
};

/* Answers the requests, using no slot below first_free. */
void agx_fill_constant_pool(struct agx_constant_request *requests,
                            unsigned nr_requests, unsigned first_free,
                            struct agx_constant_block *block);

/* The constant that starts at a slot */
uint64_t agx_read_constant(const struct agx_constant_block *block,
                           unsigned slot);

void agx_print_constant_block(const struct agx_constant_block *block, FILE *fp);

#ifdef __cplusplus
} /* extern C */
#endif
