// Tells NVTX of this library, through the environment variable that it reads.
#pragma once

// NativeEvents.java repeats these.
enum injection { INJECTED, INJECTION_TAKEN, INJECTION_FAILED };

enum injection environment_inject(void);

// Keeps the variable from the processes that Java starts. Call it before any scan can patch.
void environment_hide_from_children(void);
