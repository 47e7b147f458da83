package io.memtrace.analyzer.process;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Catches signals until it is closed. Only {@code sun.misc.Signal} tells which one came; it is used
 * through reflection because javac's warning about it cannot be turned off.
 */
public final class Signals implements AutoCloseable {
  /** Those that ask a process to end. */
  public static final List<String> ENDING = List.of("INT", "TERM", "HUP");

  /** Each signal that is caught, with the handler that it had. */
  private final Map<Object, Object> earlier = new HashMap<>();

  /** The listener gets the name, such as {@code INT}, on a thread of its own. */
  public Signals(List<String> names, Consumer<String> listener) {
    for (String name : names) {
      try {
        Object signal = signalClass().getConstructor(String.class).newInstance(name);
        earlier.put(signal, handle(signal, handler(() -> listener.accept(name))));
      } catch (ReflectiveOperationException notOnThisSystem) {
        // It keeps its usual effect.
      }
    }
  }

  @Override
  public void close() {
    earlier.forEach(
        (signal, handler) -> {
          try {
            handle(signal, handler);
          } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("cannot restore the handler of " + signal, impossible);
          }
        });
    earlier.clear();
  }

  private static Object handler(Runnable action) throws ReflectiveOperationException {
    MethodHandle run =
        MethodHandles.publicLookup()
            .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
            .bindTo(action);
    return MethodHandleProxies.asInterfaceInstance(
        handlerClass(), MethodHandles.dropArguments(run, 0, signalClass()));
  }

  private static Object handle(Object signal, Object handler) throws ReflectiveOperationException {
    return signalClass()
        .getMethod("handle", signalClass(), handlerClass())
        .invoke(null, signal, handler);
  }

  private static Class<?> signalClass() throws ClassNotFoundException {
    return Class.forName("sun.misc.Signal");
  }

  private static Class<?> handlerClass() throws ClassNotFoundException {
    return Class.forName("sun.misc.SignalHandler");
  }
}
