//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these instructions. They take the numbers of vector
// registers, in Go's order: the destination is last, and SUB4(m, n, d) is d = n - m.
#define OP(code, m, n, d) WORD $((code) | (m)<<16 | (n)<<5 | (d))

// On four floats.
#define ADD4(m, n, d)    OP(0x4E20D400, m, n, d) // FADD
#define SUB4(m, n, d)    OP(0x4EA0D400, m, n, d) // FSUB
#define MUL4(m, n, d)    OP(0x6E20DC00, m, n, d) // FMUL
#define DIV4(m, n, d)    OP(0x6E20FC00, m, n, d) // FDIV
#define MAX4(m, n, d)    OP(0x4E20F400, m, n, d) // FMAX
#define MIN4(m, n, d)    OP(0x4EA0F400, m, n, d) // FMIN
#define MULADD4(m, n, d) OP(0x4E20CC00, m, n, d) // FMLA: d += n·m
#define PAIRS4(m, n, d)  OP(0x6E20D400, m, n, d) // FADDP
#define GREATEST(n, d)   OP(0x6E30F800, 0, n, d) // FMAXV
#define LEAST(n, d)      OP(0x6EB0F800, 0, n, d) // FMINV
#define TOFLOAT(n, d)    OP(0x4E21D800, 0, n, d) // SCVTF
#define NEAREST(n, d)    OP(0x4E21A800, 0, n, d) // FCVTNS
#define COPY(n, d)       OP(0x4EA01C00, n, n, d) // ORR
#define CLEAR(d)         OP(0x6E201C00, d, d, d) // EOR

// On signed bytes. SDOT multiplies each four of n by the four in one lane of m.
#define SDOT(m, lane, n, d) OP(0x4F80E000 | ((lane)&1)<<21 | ((lane)>>1)<<11, m, n, d)
#define SMULL8(m, n, d)     OP(0x0E20C000, m, n, d)
#define SMULL16(m, n, d)    OP(0x4E20C000, m, n, d) // SMULL2
#define SMLAL8(m, n, d)     OP(0x0E208000, m, n, d)
#define SMLAL16(m, n, d)    OP(0x4E208000, m, n, d) // SMLAL2
#define SADALP(n, d)        OP(0x4E606800, 0, n, d)

// These apply an instruction to four registers in a row. WITH repeats m, and EACH doesn't.
#define WITH(op, m, n, d) op(m, n, d); op(m, n+1, d+1); op(m, n+2, d+2); op(m, n+3, d+3)
#define EACH(op, m, n, d) op(m, n, d); op(m+1, n+1, d+1); op(m+2, n+2, d+2); op(m+3, n+3, d+3)
#define UNARY(op, n, d)   op(n, d); op(n+1, d+1); op(n+2, d+2); op(n+3, d+3)
#define FILL(n, d)        COPY(n, d); COPY(n, d+1); COPY(n, d+2); COPY(n, d+3)
#define CLEAR4(d)         CLEAR(d); CLEAR(d+1); CLEAR(d+2); CLEAR(d+3)
#define JOIN(op, d)       op(d+1, d, d); op(d+3, d+2, d+2); op(d+2, d, d)
#define TOTAL(d)          JOIN(ADD4, d); PAIRS4(d, d, d); PAIRS4(d, d, d)

#define V0_3   [V0.S4, V1.S4, V2.S4, V3.S4]
#define V4_7   [V4.S4, V5.S4, V6.S4, V7.S4]
#define V8_11  [V8.S4, V9.S4, V10.S4, V11.S4]
#define V12_15 [V12.S4, V13.S4, V14.S4, V15.S4]
#define V16_19 [V16.S4, V17.S4, V18.S4, V19.S4]
#define V20_23 [V20.S4, V21.S4, V22.S4, V23.S4]
#define V24_27 [V24.S4, V25.S4, V26.S4, V27.S4]
#define V28_31 [V28.S4, V29.S4, V30.S4, V31.S4]

// The sums of row r are in the eight registers from 8r on, and its values in 24+r.
#define DOT_ROWS(lane, w, sum) SDOT(24, lane, w, sum); SDOT(25, lane, w, sum+8); SDOT(26, lane, w, sum+16)
#define DOT_HALF(lane, sum) \
	VLD1.P 64(R2), V28_31;     \
	DOT_ROWS(lane, 28, sum);   \
	DOT_ROWS(lane, 29, sum+1); \
	DOT_ROWS(lane, 30, sum+2); \
	DOT_ROWS(lane, 31, sum+3)
#define DOT_GROUP(lane) DOT_HALF(lane, 0); DOT_HALF(lane, 4)

TEXT ·sumThreeRows(SB), NOSPLIT, $0-88
	MOVD dst_base+0(FP), R0
	MOVD weights_base+48(FP), R2
	MOVD out+80(FP), R4
	ADD  R4<<2, R0, R8
	ADD  R4<<2, R8, R9

panel:
	CLEAR4(0); CLEAR4(4); CLEAR4(8); CLEAR4(12); CLEAR4(16); CLEAR4(20)
	MOVD values_base+24(FP), R5
	ADD  $const_tileStride, R5, R6
	ADD  $const_tileStride, R6, R7
	MOVD in+72(FP), R3

fourGroups:
	VLD1.P 16(R5), [V24.B16]
	VLD1.P 16(R6), [V25.B16]
	VLD1.P 16(R7), [V26.B16]
	DOT_GROUP(0); DOT_GROUP(1); DOT_GROUP(2); DOT_GROUP(3)
	SUBS   $(4*const_group), R3
	BGT    fourGroups

	VST1.P V0_3, 64(R0)
	VST1.P V4_7, 64(R0)
	VST1.P V8_11, 64(R8)
	VST1.P V12_15, 64(R8)
	VST1.P V16_19, 64(R9)
	VST1.P V20_23, 64(R9)
	SUBS   $const_panel, R4
	BGT    panel
	RET

// Four outputs' weights for two groups are in w and w+4, and the groups' values
// in 16 and 17. Two products of at most 127·127 fit in 16 bits. Each output has
// two partial sums, in sum or sum+1.
#define WIDEN(w, sum) \
	SMULL8(16, w, 28); SMULL16(16, w, 29);     \
	SMLAL8(17, w+4, 28); SMLAL16(17, w+4, 29); \
	SADALP(28, sum); SADALP(29, sum+1)
#define WIDEN_HALF(sum) \
	VLD1.P 64(R2), V20_23; \
	VLD1.P 64(R6), V24_27; \
	WIDEN(20, sum); WIDEN(21, sum+2); WIDEN(22, sum+4); WIDEN(23, sum+6)

TEXT ·sumOneRow(SB), NOSPLIT, $0-88
	MOVD dst_base+0(FP), R0
	MOVD weights_base+48(FP), R2
	MOVD out+80(FP), R4

panel:
	CLEAR4(0); CLEAR4(4); CLEAR4(8); CLEAR4(12)
	MOVD values_base+24(FP), R5
	MOVD in+72(FP), R3

twoGroups:
	VLD2R.P 8(R5), [V16.S4, V17.S4]
	ADD     $(const_panel*const_group), R2, R6
	WIDEN_HALF(0); WIDEN_HALF(8)
	MOVD    R6, R2
	SUBS    $(2*const_group), R3
	BGT     twoGroups

	VADDP  V1.S4, V0.S4, V0.S4
	VADDP  V3.S4, V2.S4, V1.S4
	VADDP  V5.S4, V4.S4, V2.S4
	VADDP  V7.S4, V6.S4, V3.S4
	VADDP  V9.S4, V8.S4, V4.S4
	VADDP  V11.S4, V10.S4, V5.S4
	VADDP  V13.S4, V12.S4, V6.S4
	VADDP  V15.S4, V14.S4, V7.S4
	VST1.P V0_3, 64(R0)
	VST1.P V4_7, 64(R0)
	SUBS   $const_panel, R4
	BGT    panel
	RET

// R1, R2 and R3 point to the scales, the weights' sums and the biases.
#define TO_FLOATS_HALF \
	VLD1   (R0), V0_3;        \
	VLD1.P 64(R1), V4_7;      \
	VLD1.P 64(R2), V8_11;     \
	VLD1.P 64(R3), V12_15;    \
	UNARY(TOFLOAT, 0, 0);     \
	EACH(MUL4, 4, 0, 0);      \
	WITH(MULADD4, 17, 8, 12); \
	WITH(MULADD4, 16, 0, 12); \
	VST1.P V12_15, 64(R0)

TEXT ·sumsToFloats(SB), NOSPLIT, $0-56
	MOVD  row_base+0(FP), R0
	MOVD  row_len+8(FP), R4
	MOVD  terms_base+24(FP), R1
	FMOVS step+48(FP), F16
	FMOVS base+52(FP), F17
	VDUP  V16.S[0], V16.S4
	VDUP  V17.S[0], V17.S4

panel:
	ADD  $(4*const_panel), R1, R2
	ADD  $(4*const_panel), R2, R3
	TO_FLOATS_HALF; TO_FLOATS_HALF
	MOVD R3, R1
	SUBS $const_panel, R4
	BGT  panel
	RET

// The first two stages pair lanes of one register, as swapped + signs·x, and
// the other three pair registers.
#define SWAP_ONES(x, to)   VREV64 x.S4, to.S4
#define SWAP_TWOS(x, to)   VEXT $8, x.B16, x.B16, to.B16
#define BUTTERFLY(a, b, to) ADD4(b, a, to); SUB4(b, a, to+b-a)

TEXT ·hadamardNEON(SB), NOSPLIT, $0-48
	MOVD  dst_base+0(FP), R0
	MOVD  x_base+24(FP), R1
	MOVD  x_len+32(FP), R2
	VMOVQ $0xBF8000003F800000, $0xBF8000003F800000, V16 // 1, -1, 1, -1
	VMOVQ $0x3F8000003F800000, $0xBF800000BF800000, V17 // 1, 1, -1, -1

next:
	VLD1.P 64(R1), V0_3
	VLD1.P 64(R1), V4_7
	SWAP_ONES(V0, V8); SWAP_ONES(V1, V9); SWAP_ONES(V2, V10); SWAP_ONES(V3, V11)
	SWAP_ONES(V4, V12); SWAP_ONES(V5, V13); SWAP_ONES(V6, V14); SWAP_ONES(V7, V15)
	WITH(MULADD4, 16, 0, 8); WITH(MULADD4, 16, 4, 12)
	SWAP_TWOS(V8, V0); SWAP_TWOS(V9, V1); SWAP_TWOS(V10, V2); SWAP_TWOS(V11, V3)
	SWAP_TWOS(V12, V4); SWAP_TWOS(V13, V5); SWAP_TWOS(V14, V6); SWAP_TWOS(V15, V7)
	WITH(MULADD4, 17, 8, 0); WITH(MULADD4, 17, 12, 4)
	BUTTERFLY(0, 1, 8); BUTTERFLY(2, 3, 10); BUTTERFLY(4, 5, 12); BUTTERFLY(6, 7, 14)
	BUTTERFLY(8, 10, 0); BUTTERFLY(9, 11, 1); BUTTERFLY(12, 14, 4); BUTTERFLY(13, 15, 5)
	EACH(ADD4, 4, 0, 8); EACH(SUB4, 4, 0, 12)
	VST1.P V8_11, 64(R0)
	VST1.P V12_15, 64(R0)
	SUBS   $const_Width, R2
	BGT    next
	RET

TEXT ·boundsNEON(SB), NOSPLIT, $0-32
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R1
	VLD1 (R0), V0_3
	VLD1 (R0), V4_7

next:
	VLD1.P 64(R0), V8_11
	EACH(MIN4, 8, 0, 0)
	EACH(MAX4, 8, 4, 4)
	SUBS   $16, R1
	BGT    next

	JOIN(MIN4, 0); LEAST(0, 0)
	JOIN(MAX4, 4); GREATEST(4, 4)
	FMOVS F0, low+24(FP)
	FMOVS F4, high+28(FP)
	RET

TEXT ·roundNEON(SB), NOSPLIT, $0-60
	MOVD  dst_base+0(FP), R0
	MOVD  x_base+24(FP), R1
	MOVD  x_len+32(FP), R2
	FMOVS middle+48(FP), F4
	FMOVS scale+52(FP), F5
	FMOVS zero+56(FP), F6
	VDUP  V4.S[0], V4.S4
	VDUP  V5.S[0], V5.S4
	VDUP  V6.S[0], V6.S4

next:
	VLD1.P 64(R1), V0_3
	WITH(SUB4, 4, 0, 0)
	WITH(MUL4, 5, 0, 0)
	WITH(ADD4, 6, 0, 0)
	UNARY(NEAREST, 0, 0)
	VUZP1  V1.H8, V0.H8, V0.H8
	VUZP1  V3.H8, V2.H8, V2.H8
	VUZP1  V2.B16, V0.B16, V0.B16
	VST1.P [V0.B16], 16(R0)
	SUBS   $16, R2
	BGT    next
	RET

// REWIND starts a pass over x, with R0 at its start and R4 counting down.
#define REWIND MOVD R5, R0; MOVD R6, R4

TEXT ·addNormNEON(SB), NOSPLIT, $0-100
	MOVD   x_base+0(FP), R5
	MOVD   x_len+8(FP), R6
	MOVD   y_base+24(FP), R1
	MOVD   gain_base+48(FP), R2
	MOVD   bias_base+72(FP), R3
	SCVTFS R6, F24
	CLEAR4(16); CLEAR4(20)
	REWIND

add:
	VLD1   (R0), V0_3
	VLD1.P 64(R1), V4_7
	EACH(ADD4, 4, 0, 0)
	EACH(ADD4, 0, 16, 16)
	VST1.P V0_3, 64(R0)
	SUBS   $16, R4
	BGT    add

	TOTAL(16)
	FDIVS F24, F16
	VDUP  V16.S[0], V16.S4 // the mean
	REWIND

square:
	VLD1.P 64(R0), V0_3
	WITH(SUB4, 16, 0, 0)
	EACH(MULADD4, 0, 0, 20)
	SUBS   $16, R4
	BGT    square

	TOTAL(20)
	FDIVS  F24, F20
	FMOVS  epsilon+96(FP), F25
	FADDS  F25, F20
	FSQRTS F20, F20
	FMOVS  $1.0, F25
	FDIVS  F20, F25
	VDUP   V25.S[0], V25.S4 // the scale
	REWIND

scale:
	VLD1   (R0), V0_3
	VLD1.P 64(R2), V4_7
	VLD1.P 64(R3), V8_11
	WITH(SUB4, 16, 0, 0)
	WITH(MUL4, 25, 0, 0)
	EACH(MULADD4, 4, 0, 8)
	VST1.P V8_11, 64(R0)
	SUBS   $16, R4
	BGT    scale
	RET

// HORNER is one step of a polynomial, on four registers each: to = from·x + term.
#define HORNER(term, x, from, to) FILL(term, to); EACH(MULADD4, x, from, to)

TEXT ·geluNEON(SB), NOSPLIT, $0-24
	MOVD    x_base+0(FP), R0
	MOVD    x_len+8(FP), R1
	MOVD    $·geluTerms(SB), R2
	VLD4R.P 16(R2), V24_27
	VLD3R   (R2), [V28.S4, V29.S4, V30.S4]
	FMOVS   $0.5, F31
	VDUP    V31.S[0], V31.S4
	MOVD    $const_geluLimit, R2
	VDUP    R2, V20.S4
	NEG     R2, R2
	VDUP    R2, V21.S4
	TOFLOAT(20, 20); TOFLOAT(21, 21)

next:
	VLD1   (R0), V0_3
	WITH(MIN4, 20, 0, 4)
	WITH(MAX4, 21, 4, 4)
	EACH(MUL4, 4, 4, 8)
	FILL(24, 12)
	HORNER(25, 8, 12, 16); HORNER(26, 8, 16, 12); HORNER(27, 8, 12, 16)
	HORNER(28, 8, 16, 12); HORNER(29, 8, 12, 16); HORNER(30, 8, 16, 12)
	HORNER(31, 4, 12, 16)
	EACH(MUL4, 16, 0, 0)
	VST1.P V0_3, 64(R0)
	SUBS   $16, R1
	BGT    next
	RET

// Adds whole to the exponent of a float.
#define SCALE(whole, value) VSHL $23, whole.S4, whole.S4; VADD whole.S4, value.S4, value.S4

TEXT ·softmaxNEON(SB), NOSPLIT, $0-24
	MOVD    x_base+0(FP), R5
	MOVD    x_len+8(FP), R6
	MOVD    $·exp2Terms(SB), R2
	VLD4R.P 16(R2), V24_27
	VLD1R   (R2), [V28.S4]
	MOVD    $const_leastPower, R2
	VDUP    R2, V29.S4
	TOFLOAT(29, 29)
	VLD1    (R5), V16_19
	CLEAR4(20)
	REWIND

largest:
	VLD1.P 64(R0), V0_3
	EACH(MAX4, 0, 16, 16)
	SUBS   $const_Lanes, R4
	BGT    largest
	REWIND

raise:
	VLD1   (R0), V0_3
	EACH(SUB4, 16, 0, 0)
	WITH(MAX4, 29, 0, 0)
	UNARY(NEAREST, 0, 4)
	UNARY(TOFLOAT, 4, 8)
	EACH(SUB4, 8, 0, 0)
	FILL(24, 8)
	HORNER(25, 0, 8, 12); HORNER(26, 0, 12, 8); HORNER(27, 0, 8, 12); HORNER(28, 0, 12, 8)
	SCALE(V4, V8); SCALE(V5, V9); SCALE(V6, V10); SCALE(V7, V11)
	EACH(ADD4, 8, 20, 20)
	VST1.P V8_11, 64(R0)
	SUBS   $const_Lanes, R4
	BGT    raise

	FMOVS $1.0, F4
	VDUP  V4.S[0], V4.S4
	FILL(4, 0)
	EACH(DIV4, 20, 0, 20)
	REWIND

divide:
	VLD1   (R0), V0_3
	EACH(MUL4, 20, 0, 0)
	VST1.P V0_3, 64(R0)
	SUBS   $const_Lanes, R4
	BGT    divide
	RET

// productNEON works on four rows at a time. Its distances are in bytes.
TEXT ·productNEON(SB), NOSPLIT, $0-120
	MOVD dst_base+0(FP), R0
	MOVD dstRow+24(FP), R1
	MOVD a_base+32(FP), R2
	MOVD aRow+56(FP), R3
	MOVD aColumn+64(FP), R4
	MOVD bRow+96(FP), R6
	MOVD rows+104(FP), R7
	LSL  $2, R1
	LSL  $2, R3
	LSL  $2, R4
	LSL  $2, R6

rows:
	CLEAR4(0); CLEAR4(4); CLEAR4(8); CLEAR4(12)
	MOVD b_base+72(FP), R5
	MOVD depth+112(FP), R8
	MOVD R2, R9
	ADD  R3, R9, R10
	ADD  R3, R10, R11
	ADD  R3, R11, R12
	ADD  R3, R12, R2

depth:
	VLD1.P  (R5)(R6), V16_19
	VLD1R.P (R9)(R4), [V20.S4]
	VLD1R.P (R10)(R4), [V21.S4]
	VLD1R.P (R11)(R4), [V22.S4]
	VLD1R.P (R12)(R4), [V23.S4]
	WITH(MULADD4, 20, 16, 0)
	WITH(MULADD4, 21, 16, 4)
	WITH(MULADD4, 22, 16, 8)
	WITH(MULADD4, 23, 16, 12)
	SUBS    $1, R8
	BGT     depth

	VST1.P V0_3, (R0)(R1)
	VST1.P V4_7, (R0)(R1)
	VST1.P V8_11, (R0)(R1)
	VST1.P V12_15, (R0)(R1)
	SUBS   $4, R7
	BGT    rows
	RET
