//go:build !purego

#include "textflag.h"

// Only SSE, which every amd64 processor has.

#define FOUR(offset, X, Y) \
	MOVUPS offset(SI), X; \
	MOVUPS offset(DI), Y; \
	MULPS  X0, X;         \
	ADDPS  Y, X;          \
	MOVUPS X, offset(DI)

// func addScaled(y []float32, a float32, x []float32)
TEXT ·addScaled(SB), NOSPLIT, $0-56
	MOVQ    y_base+0(FP), DI
	MOVQ    y_len+8(FP), DX
	MOVSS   a+24(FP), X0
	MOVQ    x_base+32(FP), SI
	MOVQ    x_len+40(FP), CX
	CMPQ    DX, CX
	CMOVQLT DX, CX
	SHUFPS  $0, X0, X0

sixteen:
	CMPQ CX, $16
	JLT  four
	FOUR(0, X1, X2)
	FOUR(16, X3, X4)
	FOUR(32, X5, X6)
	FOUR(48, X7, X8)
	ADDQ $64, SI
	ADDQ $64, DI
	SUBQ $16, CX
	JMP  sixteen

four:
	CMPQ CX, $4
	JLT  one
	FOUR(0, X1, X2)
	ADDQ $16, SI
	ADDQ $16, DI
	SUBQ $4, CX
	JMP  four

one:
	TESTQ CX, CX
	JEQ   done
	MOVSS (SI), X1
	MULSS X0, X1
	ADDSS (DI), X1
	MOVSS X1, (DI)
	ADDQ  $4, SI
	ADDQ  $4, DI
	DECQ  CX
	JMP   one

done:
	RET

// ACROSS leaves in the lowest lane of X the result of OP on its four lanes.
#define ACROSS(OP, X, T) \
	PSHUFD $0x4e, X, T; \
	OP     T, X;        \
	PSHUFD $0xb1, X, T; \
	OP     T, X

#define PRODUCTS(offset, SUM) \
	MOVUPS offset(SI), X4; \
	MOVUPS offset(DI), X5; \
	MULPS  X5, X4;         \
	ADDPS  X4, SUM

// func dot(x, y []float32) float32
TEXT ·dot(SB), NOSPLIT, $0-52
	MOVQ    x_base+0(FP), SI
	MOVQ    x_len+8(FP), CX
	MOVQ    y_base+24(FP), DI
	MOVQ    y_len+32(FP), DX
	CMPQ    DX, CX
	CMOVQLT DX, CX
	XORPS   X0, X0
	XORPS   X1, X1
	XORPS   X2, X2
	XORPS   X3, X3

sixteen:
	CMPQ CX, $16
	JLT  one
	PRODUCTS(0, X0)
	PRODUCTS(16, X1)
	PRODUCTS(32, X2)
	PRODUCTS(48, X3)
	ADDQ $64, SI
	ADDQ $64, DI
	SUBQ $16, CX
	JMP  sixteen

one:
	TESTQ CX, CX
	JEQ   done
	MOVSS (SI), X4
	MULSS (DI), X4
	ADDSS X4, X0
	ADDQ  $4, SI
	ADDQ  $4, DI
	DECQ  CX
	JMP   one

done:
	ADDPS X1, X0
	ADDPS X3, X2
	ADDPS X2, X0
	ACROSS(ADDPS, X0, X1)
	MOVSS X0, ret+48(FP)
	RET

#define SPLAT(value, X) \
	MOVSS  value, X; \
	SHUFPS $0, X, X

// func maximum(x []float32) float32
TEXT ·maximum(SB), NOSPLIT, $0-28
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	SPLAT($-3.4028234663852886e+38, X0)

four:
	CMPQ   CX, $4
	JLT    one
	MOVUPS (SI), X1
	MAXPS  X1, X0
	ADDQ   $16, SI
	SUBQ   $4, CX
	JMP    four

one:
	TESTQ CX, CX
	JEQ   done
	MAXSS (SI), X0
	ADDQ  $4, SI
	DECQ  CX
	JMP   one

done:
	ACROSS(MAXPS, X0, X1)
	MOVSS X0, ret+24(FP)
	RET

// EXP does to the four lanes of X1, plus the shift, what the function Exp does.
#define EXP \
	ADDPS     X4, X1;  \
	MAXPS     X5, X1;  \
	MINPS     X6, X1;  \
	MULPS     X7, X1;  \
	ADDPS     X8, X1;  \
	CVTTPS2PL X1, X2;  \
	CVTPL2PS  X2, X3;  \
	SUBPS     X3, X1;  \
	PSLLL     $23, X2; \
	MOVAPS    X9, X3;  \
	MULPS     X1, X3;  \
	ADDPS     X10, X3; \
	MULPS     X1, X3;  \
	ADDPS     X11, X3; \
	MULPS     X3, X1;  \
	ADDPS     X12, X1; \
	MULPS     X2, X1

// func expAll(x []float32, shift float32) float32
TEXT ·expAll(SB), NOSPLIT, $0-36
	MOVQ  x_base+0(FP), SI
	MOVQ  x_len+8(FP), CX
	XORPS X0, X0
	SPLAT(shift+24(FP), X4)
	SPLAT($-30.0, X5)
	SPLAT($30.0, X6)
	SPLAT($1.4426950408889634, X7)
	SPLAT($127.0, X8)
	SPLAT($0.078024, X9)
	SPLAT($0.226270, X10)
	SPLAT($0.695502, X11)
	SPLAT($1.0, X12)

four:
	CMPQ   CX, $4
	JLT    one
	MOVUPS (SI), X1
	EXP
	MOVUPS X1, (SI)
	ADDPS  X1, X0
	ADDQ   $16, SI
	SUBQ   $4, CX
	JMP    four

one:
	TESTQ CX, CX
	JEQ   done
	MOVSS (SI), X1
	EXP
	MOVSS X1, (SI)
	ADDSS X1, X0
	ADDQ  $4, SI
	DECQ  CX
	JMP   one

done:
	ACROSS(ADDPS, X0, X1)
	MOVSS X0, ret+32(FP)
	RET
