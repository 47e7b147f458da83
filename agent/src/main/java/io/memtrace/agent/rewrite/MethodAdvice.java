package io.memtrace.agent.rewrite;

import io.memtrace.internal.guard.Losses;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Calls hooks at a method's entry and at each way out, so that no hook can throw into the program.
 * It is not for constructors. In Java, the result would read:
 *
 * <pre>{@code
 * Object state = null;
 * try { onEntry } catch (Throwable any) { Losses.count++; }
 * try {
 *   result = the body;
 * } catch (Throwable thrown) {
 *   try { onThrow } catch (Throwable any) { Losses.count++; }
 *   throw thrown;
 * }
 * try { onReturn } catch (Throwable any) { Losses.count++; }
 * return result;
 * }</pre>
 *
 * <p>The handlers lie in the method itself, because with a full stack the call of a hook can fail
 * too. The body stays in place, so stack traces and line numbers do not change. Its locals keep
 * their numbers, since the message of a {@code NullPointerException} can name one.
 */
public abstract class MethodAdvice extends MethodNode {
  private static final Type THROWABLE = Type.getType(Throwable.class);

  /** Not lambdas, whose first use would cost every start of the agent some milliseconds. */
  private enum Piece {
    ENTRY,
    RETURN,
    THROW
  }

  protected final MethodSite site;
  private final MethodVisitor next;
  private final MethodNode written = new MethodNode(Opcodes.ASM9);
  private final AddedLocals locals;

  /** Writes the added code. Each piece begins and must end with an empty operand stack. */
  protected final InstructionAdapter code = new InstructionAdapter(written);

  protected MethodAdvice(MethodSite site, MethodVisitor next) {
    super(Opcodes.ASM9, site.access(), site.name(), site.descriptor(), null, null);
    this.site = site;
    this.next = next;
    this.locals = new AddedLocals(site);
  }

  protected void onEntry() {}

  protected void onReturn() {}

  protected void onThrow() {}

  /**
   * Runs if entry left a state and then a way out failed. It must make no call, and cannot fail.
   */
  protected void onExitFailed() {}

  /** Loads an argument as it was on entry, whatever the body has assigned to it. */
  protected final void loadArgument(int index) {
    locals.argument(index).load(code);
  }

  /** Not for a static method. */
  protected final void loadThis() {
    locals.receiver().load(code);
  }

  /** Keeps the object on the stack for the ways out. If entry fails, they get null. */
  protected final void storeState() {
    locals.state().store(code);
  }

  protected final void loadState() {
    locals.state().load(code);
  }

  protected final void loadResult() {
    locals.result().load(code);
  }

  protected final void loadThrown() {
    locals.thrown().load(code);
  }

  protected final void call(Class<?> hooks, String method, String descriptor) {
    code.invokestatic(Type.getInternalName(hooks), method, descriptor, false);
  }

  /** Only now is it known how many locals the method has. */
  @Override
  public final void visitEnd() {
    locals.startAt(maxLocals);
    // The first handler that fits is taken: a hook's, then the body's own, then the one around it.
    List<TryCatchBlockNode> own = tryCatchBlocks;
    tryCatchBlocks = new ArrayList<>();
    LabelNode body = new LabelNode();
    LabelNode end = new LabelNode();
    LabelNode bodyThrew = new LabelNode();
    instructions.add(end);
    adviseReturns();
    adviseThrow(bodyThrew);
    adviseEntry(body);
    tryCatchBlocks.addAll(own);
    tryCatchBlocks.add(new TryCatchBlockNode(body, end, bodyThrew, null));

    locals.initialise(code);
    instructions.insert(written.instructions);
    for (AbstractInsnNode instruction : instructions) {
      if (instruction instanceof FrameNode frame) {
        frame.local = locals.extend(frame.local);
      }
    }
    maxLocals = locals.end();
    accept(next);
  }

  private void adviseReturns() {
    LabelNode failed = new LabelNode();
    for (AbstractInsnNode instruction : instructions.toArray()) {
      if (instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN) {
        locals.result().store(code);
        guard(Piece.RETURN, failed);
        loadResult();
        instructions.insertBefore(instruction, written.instructions);
      }
    }
    if (!tryCatchBlocks.isEmpty()) {
      exitFailed(failed);
      loadResult();
      code.areturn(Type.getReturnType(desc));
      instructions.add(written.instructions);
    }
  }

  private void adviseThrow(LabelNode bodyThrew) {
    LabelNode failed = new LabelNode();
    handle(bodyThrew, List.of());
    locals.thrown().store(code);
    guard(Piece.THROW, failed);
    rethrow();
    exitFailed(failed);
    rethrow();
    instructions.add(written.instructions);
  }

  private void adviseEntry(LabelNode body) {
    LabelNode failed = new LabelNode();
    guard(Piece.ENTRY, failed);
    written.instructions.add(new JumpInsnNode(Opcodes.GOTO, body));
    countLoss(failed, locals.parameters());
    written.instructions.add(body);
    frame(locals.parameters());
    // The body may begin with a frame of its own, and two cannot share an offset.
    code.nop();
    instructions.insert(written.instructions);
  }

  /** Writes a piece of code, and sends whatever it throws to a handler. */
  private void guard(Piece piece, LabelNode handler) {
    LabelNode from = new LabelNode();
    LabelNode to = new LabelNode();
    written.instructions.add(from);
    // A handler's range must not be empty, but a piece may be.
    code.nop();
    switch (piece) {
      case ENTRY -> onEntry();
      case RETURN -> onReturn();
      case THROW -> onThrow();
    }
    written.instructions.add(to);
    tryCatchBlocks.add(new TryCatchBlockNode(from, to, handler, null));
  }

  private void exitFailed(LabelNode handler) {
    LabelNode done = new LabelNode();
    countLoss(handler, List.of());
    loadState();
    written.instructions.add(new JumpInsnNode(Opcodes.IFNULL, done));
    onExitFailed();
    written.instructions.add(done);
    frame(List.of());
  }

  private void countLoss(LabelNode handler, List<Object> ownLocals) {
    handle(handler, ownLocals);
    code.pop();
    code.getstatic(Type.getInternalName(Losses.class), "count", "J");
    code.lconst(1);
    code.add(Type.LONG_TYPE);
    code.putstatic(Type.getInternalName(Losses.class), "count", "J");
  }

  private void rethrow() {
    loadThrown();
    code.athrow();
  }

  private void handle(LabelNode handler, List<Object> ownLocals) {
    written.instructions.add(handler);
    frame(ownLocals, THROWABLE.getInternalName());
  }

  private void frame(List<Object> ownLocals, Object... stack) {
    if (site.hasFrames()) {
      code.visitFrame(Opcodes.F_NEW, ownLocals.size(), ownLocals.toArray(), stack.length, stack);
    }
  }
}
