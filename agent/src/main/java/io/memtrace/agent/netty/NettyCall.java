package io.memtrace.agent.netty;

import io.memtrace.agent.pool.MethodHook;
import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodSite;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Makes one of Netty's methods call the hooks of its role. */
final class NettyCall extends MethodAdvice {
  /** What a method does. */
  enum Role implements MethodHook {
    /** It gives a buffer its memory, or another capacity. */
    SIZE_POOLED,
    SIZE_UNPOOLED,
    FREE,
    RETAIN,
    RELEASE,
    /** It throws {@code OutOfDirectMemoryError} if its argument does not fit. */
    CHECK_LIMIT,
    /** A handler calls it on its own context, to pass a message on. */
    SEND,
    /** It passes an event to a handler. */
    CALL_HANDLER,
    /** Such a method calls it on that handler's context, just before. */
    CHOOSE_HANDLER;

    @Override
    public MethodVisitor advise(MethodSite site, String root, MethodVisitor next) {
      return new NettyCall(this, site, root, next);
    }
  }

  private final Role role;
  private final String root;

  private NettyCall(Role role, MethodSite site, String root, MethodVisitor next) {
    super(site, next);
    this.role = role;
    this.root = root;
  }

  @Override
  protected void onEntry() {
    switch (role) {
      case FREE -> {
        loadThis();
        call(BufferHooks.class, "freeing", "(Ljava/lang/Object;)V");
      }
      case RELEASE -> {
        loadCountedChange();
        loadThis();
        // Not a virtual call, which could reach the program's subclass.
        code.invokespecial(site.owner(), "refCnt", "()I", false);
        call(BufferHooks.class, "releasing", "(Ljava/lang/Object;ILjava/lang/String;I)V");
      }
      case CALL_HANDLER -> {
        loadMessage();
        call(
            HandlerCalls.class,
            "entering",
            "(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;");
        storeState();
      }
      case SEND -> {
        loadArgument(0);
        loadHandler();
        call(HandlerCalls.class, "sending", "(Ljava/lang/Object;Ljava/lang/Object;)V");
      }
      case CHOOSE_HANDLER -> {
        loadHandler();
        call(HandlerCalls.class, "chosen", "(Ljava/lang/Object;)V");
      }
      case SIZE_POOLED, SIZE_UNPOOLED, RETAIN, CHECK_LIMIT -> {}
    }
  }

  @Override
  protected void onReturn() {
    switch (role) {
      case SIZE_POOLED -> {
        loadThis();
        loadField("length", "I");
        loadThis();
        code.invokevirtual(site.owner(), "isDirect", "()Z", false);
        call(BufferHooks.class, "sized", "(Ljava/lang/Object;IZ)V");
      }
      case SIZE_UNPOOLED -> {
        loadThis();
        loadField("capacity", "I");
        loadField("doNotFree", "Z");
        code.iconst(1);
        code.xor(Type.INT_TYPE);
        call(BufferHooks.class, "sized", "(Ljava/lang/Object;IZ)V");
      }
      case RETAIN -> {
        loadCountedChange();
        call(BufferHooks.class, "retained", "(Ljava/lang/Object;ILjava/lang/String;)V");
      }
      case CALL_HANDLER -> leaveHandler();
      case FREE, RELEASE, CHECK_LIMIT, SEND, CHOOSE_HANDLER -> {}
    }
  }

  @Override
  protected void onThrow() {
    if (role == Role.CALL_HANDLER) {
      leaveHandler();
    } else if (role == Role.CHECK_LIMIT) {
      loadThrown();
      loadArgument(0);
      call(BufferHooks.class, "refused", "(Ljava/lang/Throwable;I)V");
    }
  }

  @Override
  protected void onExitFailed() {
    if (role == Role.CALL_HANDLER) {
      Type calls = Type.getType(HandlerCalls.class);
      loadState();
      code.checkcast(calls);
      code.dup();
      code.getfield(calls.getInternalName(), "depth", "I");
      code.iconst(1);
      code.sub(Type.INT_TYPE);
      code.putfield(calls.getInternalName(), "depth", "I");
    }
  }

  private void loadHandler() {
    loadThis();
    code.invokevirtual(site.owner(), "handler", "()L" + root + "channel/ChannelHandler;", false);
  }

  private void leaveHandler() {
    loadState();
    call(HandlerCalls.class, "left", "(Ljava/lang/Object;)V");
  }

  /** The message and the handler's method that gets it, or nulls for any other event. */
  private void loadMessage() {
    boolean reads = name.endsWith("ChannelRead");
    boolean writes = name.startsWith("write") || name.startsWith("invokeWrite");
    if ((reads || writes) && desc.startsWith("(Ljava/lang/Object;")) {
      loadArgument(0);
      code.aconst(reads ? ".channelRead" : ".write");
    } else {
      code.aconst(null);
      code.aconst(null);
    }
  }

  /** The buffer, by how much its count changes, and Netty's package. */
  private void loadCountedChange() {
    loadThis();
    if (desc.startsWith("(I")) {
      loadArgument(0);
    } else {
      code.iconst(1);
    }
    code.aconst(root.replace('/', '.'));
  }

  private void loadField(String field, String type) {
    loadThis();
    code.getfield(site.owner(), field, type);
  }
}
