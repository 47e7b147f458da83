package io.memtrace.analyzer.listener;

import io.memtrace.analyzer.model.Site;

/** What a site of the ledger holds, or a signed change of that. It may rest on sampling. */
public record HeldAtSite(Site site, long bytes, long count) {}
