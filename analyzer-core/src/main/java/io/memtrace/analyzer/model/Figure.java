package io.memtrace.analyzer.model;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The figures of a block, a path or the process in one space. All include what lies below. Their
 * traits decide who has them, so every format and every budget treats them alike.
 */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes the set of traits.
public enum Figure {
  /** What it held when the recording starts. */
  INITIAL(Trait.ADDITIVE),
  ALLOCATIONS(Trait.ADDITIVE, Trait.OF_BLOCKS, Trait.COUNT),
  ALLOCATED(Trait.ADDITIVE, Trait.OF_BLOCKS),
  /** Frees done inside it, whoever had allocated. */
  FREES(Trait.ADDITIVE, Trait.OF_BLOCKS, Trait.COUNTS_FREES, Trait.COUNT),
  FREED(Trait.ADDITIVE, Trait.OF_BLOCKS, Trait.COUNTS_FREES),
  /** Allocated minus freed. */
  DELTA(Trait.ADDITIVE, Trait.OF_BLOCKS, Trait.COUNTS_FREES),
  /** What it held when the recording ends. */
  LIVE(Trait.ADDITIVE),
  /** In how many allocations. */
  LIVE_ALLOCATIONS(Trait.ADDITIVE, Trait.COUNT),
  /** Of what a block allocated, what was live when it ended. A path has the most of any call. */
  RETAINED(Trait.OF_BLOCKS, Trait.NEEDS_EVENTS, Trait.NEEDS_BLOCKS, Trait.PATHS_ONLY),
  /** The most that was live at once of what it allocated. */
  PEAK(Trait.OF_BLOCKS, Trait.NEEDS_EVENTS),
  /** What it held when the process first reached its peak. */
  AT_PEAK(Trait.ADDITIVE, Trait.NEEDS_EVENTS, Trait.PATHS_ONLY),
  /** The highest peak of a single call. */
  BLOCK_PEAK(Trait.NEEDS_EVENTS, Trait.NEEDS_BLOCKS, Trait.PATHS_ONLY),
  /** The highest total of the whole process while it was open. */
  HWM(Trait.OF_BLOCKS, Trait.NEEDS_EVENTS, Trait.NEEDS_BLOCKS, Trait.PATHS_ONLY),
  /** The most that it held at any checkpoint. */
  HIGHEST(Trait.OF_TOTALS),
  /** What it held at the first checkpoint at which the process held most. */
  AT_HIGHEST(Trait.ADDITIVE, Trait.OF_TOTALS, Trait.PATHS_ONLY);

  /** What a figure is like. */
  public enum Trait {
    /** A path's value is its own share plus its children's values. */
    ADDITIVE,
    /** It is a number of things, and not a size. */
    COUNT,
    /** A single block has it. */
    OF_BLOCKS,
    /** A free has no call stack, so a stack frame lacks it. */
    COUNTS_FREES,
    /** A light recording lacks it, and so does a totals-only space. */
    NEEDS_EVENTS,
    /** Only a totals-only space has it. */
    OF_TOTALS,
    /** A path lacks it unless one of its calls was followed from its beginning. */
    NEEDS_BLOCKS,
    /** The whole process lacks it. */
    PATHS_ONLY
  }

  public static final List<Figure> ALL = List.of(values());

  private final String key = name().toLowerCase(Locale.ROOT);
  private final Set<Trait> traits;

  Figure(Trait... traits) {
    this.traits = EnumSet.copyOf(List.of(traits));
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public boolean isSize() {
    return !is(Trait.COUNT);
  }

  /** Its name in JSON and on the command line. */
  @Override
  public String toString() {
    return key;
  }
}
