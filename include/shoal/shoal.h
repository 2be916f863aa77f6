#pragma once

// IWYU pragma: begin_exports
#include "shoal/curves.h"
#include "shoal/dataset.h"
#include "shoal/error.h"
#include "shoal/evaluate.h"
#include "shoal/model.h"
#include "shoal/network.h"
#include "shoal/options.h"
#include "shoal/read.h"
#include "shoal/swarm.h"
#include "shoal/table.h"
#include "shoal/train.h"
// IWYU pragma: end_exports
