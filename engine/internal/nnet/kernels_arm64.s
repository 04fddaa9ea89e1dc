//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these signed instructions. They take register numbers,
// the destination last, and end in the size of its lanes.
#define ENCODE(opcode, m, n, d) WORD $((opcode)|((m)<<16)|((n)<<5)|(d))
#define SMAX_H(m, n, d)     ENCODE(0x4e606400, m, n, d)
#define SMIN_H(m, n, d)     ENCODE(0x4e606c00, m, n, d)
#define SQRDMULH_H(m, n, d) ENCODE(0x6e60b400, m, n, d)
#define SMLSL_H(m, n, d)    ENCODE(0x0e20a000, m, n, d)
#define SMLSL2_H(m, n, d)   ENCODE(0x4e20a000, m, n, d)
#define SMAX_S(m, n, d)     ENCODE(0x4ea06400, m, n, d)
#define SMIN_S(m, n, d)     ENCODE(0x4ea06c00, m, n, d)
#define MLA_S(m, n, d)      ENCODE(0x4ea09400, m, n, d)
#define SADDLP_S(n, d)      ENCODE(0x4e602800, 0, n, d)
#define SSHR_S(shift, n, d) ENCODE(0x4f000400, 64-shift, n, d)

// APPLY adds or subtracts the next 32 lanes of a row.
#define APPLY(op, row, a, b, c, d) \
	VLD1.P 64(row), [V4.H8, V5.H8, V6.H8, V7.H8]; \
	op     V4.H8, a, a;                           \
	op     V5.H8, b, b;                           \
	op     V6.H8, c, c;                           \
	op     V7.H8, d, d

// CHANGE loads the next 32 lanes of sum (R1) - removed (R2) + added (R3).
#define CHANGE(a, b, c, d) \
	VLD1.P 64(R1), [a, b, c, d]; \
	APPLY(VSUB, R2, a, b, c, d); \
	APPLY(VADD, R3, a, b, c, d)

#define REPLACE \
	CHANGE(V0.H8, V1.H8, V2.H8, V3.H8); \
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)

// func Replace(dst, sum, removed, added *Row)
TEXT ·Replace(SB), NOSPLIT, $0-32
	MOVD dst+0(FP), R0
	MOVD sum+8(FP), R1
	MOVD removed+16(FP), R2
	MOVD added+24(FP), R3
	REPLACE
	REPLACE
	REPLACE
	REPLACE
	RET

// FIRST also adds required (R4).
#define FIRST(a, b, c, d) \
	CHANGE(a, b, c, d); \
	APPLY(VADD, R4, a, b, c, d)

// PRODUCT clips two registers between 0 (V14) and One (V15), and multiplies
// the first, which is also v, by the second.
#define PRODUCT(v, first, second) \
	SMAX_H(14, first, first);   \
	SMAX_H(14, second, second); \
	SMIN_H(15, first, first);   \
	SMIN_H(15, second, second); \
	VSHL $2, v.H8, v.H8;        \
	SQRDMULH_H(second, first, first)

// PACK narrows sixteen products to bytes, and negates them: they reach 128,
// and a signed byte holds only -128.
#define PACK(a, b, bytes) \
	VUZP1 b.B16, a.B16, bytes.B16; \
	VSUB  bytes.B16, V14.B16, bytes.B16

// UNITS weighs the four products in V12 into four hidden units.
#define UNITS(weights, low, high) \
	SMLSL_H(12, weights, low); \
	SMLSL2_H(12, weights, high)

// FOUR adds four products to all the hidden units in V16 to V31, which keep a
// lane for each of the four. Their weights are next at R0.
#define FOUR(products) \
	VDUP   products, V12.S4;                           \
	VLD1.P 64(R0), [V4.B16, V5.B16, V6.B16, V7.B16];   \
	VLD1.P 64(R0), [V8.B16, V9.B16, V10.B16, V11.B16]; \
	UNITS(4, 16, 17);                                  \
	UNITS(5, 18, 19);                                  \
	UNITS(6, 20, 21);                                  \
	UNITS(7, 22, 23);                                  \
	UNITS(8, 24, 25);                                  \
	UNITS(9, 26, 27);                                  \
	UNITS(10, 28, 29);                                 \
	UNITS(11, 30, 31)

#define SIXTEEN(v) \
	FOUR(v.S[0]); \
	FOUR(v.S[1]); \
	FOUR(v.S[2]); \
	FOUR(v.S[3])

#define CLEAR(a, b, c, d) \
	VMOVI $0, a.B16; \
	VMOVI $0, b.B16; \
	VMOVI $0, c.B16; \
	VMOVI $0, d.B16

// OUTPUT adds the lanes of four hidden units into halves, then the halves and
// the biases (R1). It clips them between 0 (V14) and the ceiling (V15), and
// weighs them (R2, R3) into the value (V0) and the doubt (V1).
#define OUTPUT(low, high) \
	VLD1.P 16(R1), [V5.S4];        \
	VLD1.P 16(R2), [V6.S4];        \
	VLD1.P 16(R3), [V7.S4];        \
	VADDP  high.H8, low.H8, V4.H8; \
	SADDLP_S(4, 4);                \
	VADD   V5.S4, V4.S4, V4.S4;    \
	SSHR_S(const_hiddenShift, 4, 4); \
	SMAX_S(14, 4, 4);              \
	SMIN_S(15, 4, 4);              \
	MLA_S(6, 4, 0);                \
	MLA_S(7, 4, 1)

// TOTAL adds up the lanes of v and an output's bias, in R1.
#define TOTAL(v, output) \
	VADDV v.S4, v;                            \
	VMOV  v.S[0], R1;                         \
	MOVW  (head_outputBias+4*output)(R5), R2; \
	ADDW  R2, R1;                             \
	ASRW  $const_outputShift, R1

// func forward(h *head, sum, removed, added, required *Row) (value, doubt int32)
TEXT ·forward(SB), NOSPLIT, $0-48
	MOVD h+0(FP), R5
	MOVD sum+8(FP), R1
	MOVD removed+16(FP), R2
	MOVD added+24(FP), R3
	MOVD required+32(FP), R4

	FIRST(V16.H8, V17.H8, V18.H8, V19.H8)
	FIRST(V20.H8, V21.H8, V22.H8, V23.H8)
	FIRST(V24.H8, V25.H8, V26.H8, V27.H8)
	FIRST(V28.H8, V29.H8, V30.H8, V31.H8)
	VMOVI $0, V14.B16
	MOVD  $const_One, R1
	VDUP  R1, V15.H8
	PRODUCT(V16, 16, 24)
	PRODUCT(V17, 17, 25)
	PRODUCT(V18, 18, 26)
	PRODUCT(V19, 19, 27)
	PRODUCT(V20, 20, 28)
	PRODUCT(V21, 21, 29)
	PRODUCT(V22, 22, 30)
	PRODUCT(V23, 23, 31)
	PACK(V16, V17, V0)
	PACK(V18, V19, V1)
	PACK(V20, V21, V2)
	PACK(V22, V23, V3)

	CLEAR(V16, V17, V18, V19)
	CLEAR(V20, V21, V22, V23)
	CLEAR(V24, V25, V26, V27)
	CLEAR(V28, V29, V30, V31)
	ADD $head_weights, R5, R0
	SIXTEEN(V0)
	SIXTEEN(V1)
	SIXTEEN(V2)
	SIXTEEN(V3)

	VMOVI $0, V0.B16
	VMOVI $0, V1.B16
	MOVD $(const_One*const_HiddenCeiling), R1
	VDUP R1, V15.S4
	ADD  $head_biases, R5, R1
	ADD  $head_output, R5, R2
	ADD  $(4*const_Hidden), R2, R3
	OUTPUT(V16, V17)
	OUTPUT(V18, V19)
	OUTPUT(V20, V21)
	OUTPUT(V22, V23)
	OUTPUT(V24, V25)
	OUTPUT(V26, V27)
	OUTPUT(V28, V29)
	OUTPUT(V30, V31)
	TOTAL(V0, 0)
	MOVW R1, value+40(FP)
	TOTAL(V1, 1)
	MOVW R1, doubt+44(FP)
	RET
