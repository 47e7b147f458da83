/**
 * The ledger: the tree of paths and each path's totals per space. It is kept whether or not a
 * recording runs, which is how a late recording knows who holds what. It knows nothing of threads
 * or of JFR.
 */
@NullMarked
package io.memtrace.internal.ledger;

import org.jspecify.annotations.NullMarked;
