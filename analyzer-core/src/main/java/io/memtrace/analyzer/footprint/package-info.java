/** Sets the tracked bytes beside the resident size and the devices' usage. */
package io.memtrace.analyzer.footprint;
