package io.memtrace.agent.netty;

import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.Token;
import io.memtrace.internal.guard.SpinLock;
import io.memtrace.internal.sites.Stack;
import org.jspecify.annotations.Nullable;

/**
 * Follows the references to one buffer that has a site, from any thread, and tells the ledger where
 * it was last seen. The limits keep a constant that every request retains from costing each of
 * them. A call on a composite counts once for each buffer that it reaches, so that the cost of
 * slicing one does not grow with the square of its size.
 */
final class References extends SpinLock {
  private static final int MOST_WALKS = 32;
  private static final int MOST_STEPS = 10_000;

  /** The handler whose context last passed the buffer on. */
  volatile int sender;

  private Token token;
  private @Nullable Holders holders;
  private int walks;
  private int steps;

  References(Token token) {
    this.token = token;
  }

  boolean isGivenUp() {
    return steps >= MOST_STEPS;
  }

  void retained(int handler, int count, String netty, int reached) {
    Place place = caller(netty, reached);
    lock();
    try {
      holders(handler).add(handler, place, count);
      publish(reached);
    } finally {
      locked = 0;
    }
  }

  void released(int handler, int count, String netty, int reached) {
    Place caller = needsCaller(handler) ? caller(netty, reached) : null;
    lock();
    try {
      for (int i = 0; i < Math.min(count, MOST_STEPS); i++) {
        holders(handler).release(handler, caller);
      }
      publish(reached);
    } finally {
      locked = 0;
    }
  }

  void handedOn(int giver, int receiver, Place place) {
    lock();
    try {
      Holders current = holders(giver);
      boolean givesOwn = giver != HandlerCalls.NONE && current.has(giver);
      current.handOn(!givesOwn && current.has(sender) ? sender : giver, receiver, place);
      publish(1);
    } finally {
      locked = 0;
    }
  }

  /** The buffer has another capacity now, and the same holders. */
  void moveTo(Token resized) {
    lock();
    try {
      token = resized;
      publish(1);
    } finally {
      locked = 0;
    }
  }

  private boolean needsCaller(int handler) {
    lock();
    try {
      return holders(handler).needsCaller(handler);
    } finally {
      locked = 0;
    }
  }

  private @Nullable Place caller(String netty, int reached) {
    walks += reached;
    Stack stack = walks <= MOST_WALKS ? Tracker.walkFor(token) : null;
    return stack == null ? null : Place.of(stack, netty);
  }

  private Holders holders(int user) {
    if (holders == null) {
      holders = new Holders(user);
    }
    return holders;
  }

  private void publish(int cost) {
    steps += cost;
    Place place = holders == null || isGivenUp() ? null : holders.lastSeen();
    Tracker.seen(token, place == null ? null : place.stack());
  }
}
