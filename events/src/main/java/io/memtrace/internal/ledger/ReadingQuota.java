package io.memtrace.internal.ledger;

/** How many of a path's blocks were read. Threads race on it, which costs a reading at worst. */
public final class ReadingQuota {
  private int recording;
  private int inRecording;
  private int round;
  private int inRound;

  ReadingQuota() {}

  /** Takes one of the turns that a path has at the start of each recording. */
  public boolean takeFirst(int currentRecording, int allowed) {
    if (recording != currentRecording) {
      recording = currentRecording;
      inRecording = 0;
    }
    if (inRecording >= allowed) {
      return false;
    }
    inRecording++;
    return true;
  }

  /** Takes a turn in a round, and returns how many it has taken there; 0 if none is left. */
  public int takeInRound(int currentRound, int allowed) {
    if (round != currentRound) {
      round = currentRound;
      inRound = 0;
    }
    return inRound >= allowed ? 0 : ++inRound;
  }
}
