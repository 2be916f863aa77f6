// Stands in for the CUDA plug-in, so that the program's whole GPU path runs without a GPU.

#include "support/emulated_device.h"

shoal::cuda::Device* shoal_open_cuda() { return new shoal::test::EmulatedDevice; }
