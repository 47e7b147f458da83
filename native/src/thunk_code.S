// The thunks, which differ only in their number, and the code that they share.
//
// That code stores the argument registers as a struct call, and gives it and the number to
// thunk_dispatch. It then returns the outcome's value, or restores the arguments and jumps to the
// outcome's function. C cannot promise that jump, and dlsym needs it: its answer depends on who
// calls. The unwind directives let an exception from operator new pass.
#include "thunk_limits.h"

  .text
  .globl thunk_code
  .hidden thunk_code
  .type thunk_code, %function
  .balign THUNK_BYTES
thunk_code:
  .cfi_startproc
  .set number, 0
  .rept THUNKS
#if defined(__x86_64__)
  mov $number, %r11d
  jmp .Lshared
#elif defined(__aarch64__)
  mov w17, #number
  b .Lshared
#endif
  .balign THUNK_BYTES
  .set number, number + 1
  .endr

.Lshared:
#if defined(__x86_64__)
  sub $56, %rsp
  .cfi_def_cfa_offset 64
  mov %rdi, 0(%rsp)
  mov %rsi, 8(%rsp)
  mov %rdx, 16(%rsp)
  mov %rcx, 24(%rsp)
  mov %r8, 32(%rsp)
  mov %r9, 40(%rsp)
  mov %rsp, %rdi
  mov %r11d, %esi
  call thunk_dispatch
  mov %rdx, %r11
  mov 0(%rsp), %rdi
  mov 8(%rsp), %rsi
  mov 16(%rsp), %rdx
  mov 24(%rsp), %rcx
  mov 32(%rsp), %r8
  mov 40(%rsp), %r9
  add $56, %rsp
  .cfi_def_cfa_offset 8
  test %r11, %r11
  jz .Lreturn
  jmp *%r11
.Lreturn:
  ret
#elif defined(__aarch64__)
  stp x29, x30, [sp, #-112]!
  .cfi_def_cfa_offset 112
  .cfi_offset x29, -112
  .cfi_offset x30, -104
  mov x29, sp
  stp x0, x1, [sp, #16]
  stp x2, x3, [sp, #32]
  stp x4, x5, [sp, #48]
  stp x6, x7, [sp, #80]
  add x0, sp, #16
  mov w1, w17
  bl thunk_dispatch
  mov x16, x1
  cbz x16, .Lleave
  ldp x0, x1, [sp, #16]
  ldp x2, x3, [sp, #32]
  ldp x4, x5, [sp, #48]
.Lleave:
  ldp x29, x30, [sp], #112
  .cfi_def_cfa_offset 0
  .cfi_restore x29
  .cfi_restore x30
  cbz x16, .Lreturn
  br x16
.Lreturn:
  ret
#else
#error "Only x86-64 and aarch64 have thunks."
#endif
  .cfi_endproc
  .size thunk_code, . - thunk_code

  .section .note.GNU-stack, "", %progbits
