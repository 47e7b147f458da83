// What thunks.c and thunk_code.S must agree on.
#pragma once

#define THUNKS 4096
#define THUNK_BYTES 16
