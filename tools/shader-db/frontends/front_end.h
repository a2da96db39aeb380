/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <functional>
#include <memory>

#include "inputs/mesa_build.h"
#include "job/job.h"
#include "observer.h"

// Why a file has no statistics
struct Failure {
   Result::Status status;
   std::string cause;
};

struct Measurement {
   std::string statistics;
   Observations::Shader observed; // Empty without the harness patches
};

// A graphics API, through which a job reaches the driver.
class FrontEnd {
 public:
   virtual ~FrontEnd() = default;

   // Ends the job from inside the driver, where nothing can be thrown.
   std::function<void(const Failure &)> give_up;

   // Throws Failure. Stages that get no statistics are added to the list, with the reason.
   virtual std::vector<Measurement> compile(const Job &job,
                                            std::vector<std::string> &unmeasured) = 0;

   // Draws or dispatches what was last compiled, with inputs that depend on the seed alone. Throws
   // std::runtime_error.
   virtual void draw(const Job &job, unsigned seed) = 0;
};
