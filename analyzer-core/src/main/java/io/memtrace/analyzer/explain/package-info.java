/** Works out what grew in a process, who holds it and what to do. */
package io.memtrace.analyzer.explain;
