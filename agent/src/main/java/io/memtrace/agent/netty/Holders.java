package io.memtrace.agent.netty;

import static io.memtrace.agent.netty.HandlerCalls.NONE;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who holds the references to one buffer. Netty only counts them, so whose reference is released or
 * handed on has to be worked out: it is one of the running handler's, or else one from the calling
 * method or class. Where that leaves several handlers, all are forgotten, so that none is blamed.
 */
final class Holders {
  /** So many references that a handler got at one place. */
  static final class Holder {
    final int handler;
    final @Nullable Place place;
    int count;

    Holder(int handler, @Nullable Place place, int count) {
      this.handler = handler;
      this.place = place;
      this.count = count;
    }
  }

  /** The latest is last. */
  private final List<Holder> all = new ArrayList<>(2);

  /** It starts with the allocation's reference, which is taken to be the first user's. */
  Holders(int firstUser) {
    all.add(new Holder(firstUser, null, 1));
  }

  @Nullable Place lastSeen() {
    return all.isEmpty() ? null : all.get(all.size() - 1).place;
  }

  boolean has(int handler) {
    return !heldBy(handler).isEmpty();
  }

  /** Without a place, the references join the latest that the handler has. */
  void add(int handler, @Nullable Place place, int count) {
    for (int i = all.size() - 1; i >= 0; i--) {
      Holder holder = all.get(i);
      boolean joins =
          place == null
              ? handler != NONE || holder.place == null
              : holder.place != null && holder.place.stack().equals(place.stack());
      if (holder.handler == handler && joins) {
        holder.count += count;
        all.add(all.remove(i));
        return;
      }
    }
    all.add(new Holder(handler, place, count));
  }

  /** The giver's oldest reference moves, so that a {@code retain} stays with its caller. */
  void handOn(int giver, int receiver, Place place) {
    List<Holder> choice = heldBy(giver);
    if (choice.isEmpty()) {
      // The message has come past the pipeline, or inside an object of the program's.
      for (int i = 0; i < all.size(); i++) {
        if (all.get(i).handler != receiver && !isTransport(all.get(i))) {
          choice.add(all.get(i));
        }
      }
    }
    take(choice.isEmpty() ? all : choice, null);
    add(receiver, place, 1);
  }

  /** Whether it would help {@link #release} to know the caller. */
  boolean needsCaller(int handler) {
    return releasableBy(handler).size() > 1;
  }

  void release(int handler, @Nullable Place caller) {
    take(releasableBy(handler), caller);
  }

  private List<Holder> releasableBy(int handler) {
    List<Holder> choice = handler == NONE ? new ArrayList<>() : heldBy(handler);
    for (int i = 0; i < all.size() && choice.isEmpty() && handler == NONE; i++) {
      // The event loop finishes a slow write outside any handler.
      if (isTransport(all.get(i))) {
        choice.add(all.get(i));
      }
    }
    return choice.isEmpty() ? all : choice;
  }

  private List<Holder> heldBy(int handler) {
    List<Holder> held = new ArrayList<>(2);
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).handler == handler) {
        held.add(all.get(i));
      }
    }
    return held;
  }

  private void take(List<Holder> choice, @Nullable Place caller) {
    if (choice.isEmpty()) {
      return;
    }
    Holder holder = caller == null ? null : nearest(choice, caller);
    if (holder == null) {
      holder = areOfOneHandler(choice) ? choice.get(0) : forget(choice);
    }
    if (--holder.count <= 0) {
      all.remove(holder);
    }
  }

  /**
   * The latest from the caller's method, or else the oldest from its class. A method that the
   * caller itself called does not count: having retained and returned, that means to keep the
   * buffer.
   */
  private static @Nullable Holder nearest(List<Holder> choice, Place caller) {
    Holder sameClass = null;
    for (int i = choice.size() - 1; i >= 0; i--) {
      Place place = choice.get(i).place;
      if (place != null && place.method().equals(caller.method())) {
        return choice.get(i);
      }
      if (place != null && place.sharesClassWith(caller) && !place.liesInside(caller)) {
        sameClass = choice.get(i);
      }
    }
    return sameClass;
  }

  private Holder forget(List<Holder> choice) {
    Holder unknown = new Holder(NONE, null, 0);
    for (int i = choice.size() - 1; i >= 0; i--) {
      unknown.count += choice.get(i).count;
      all.remove(choice.get(i));
    }
    all.add(0, unknown);
    return unknown;
  }

  private static boolean areOfOneHandler(List<Holder> choice) {
    for (int i = 1; i < choice.size(); i++) {
      if (choice.get(i).handler != choice.get(0).handler) {
        return false;
      }
    }
    return true;
  }

  private static boolean isTransport(Holder holder) {
    return holder.place != null && holder.place.isTransport();
  }
}
