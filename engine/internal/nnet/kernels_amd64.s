//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// CHANGE loads 16 lanes of sum (AX) - removed (BX) + added (CX).
#define CHANGE(offset, y) \
	VMOVDQU (offset)(AX), y;    \
	VPSUBW  (offset)(BX), y, y; \
	VPADDW  (offset)(CX), y, y

#define REPLACE(offset) \
	CHANGE(offset, Y0); \
	VMOVDQU Y0, (offset)(DI)

// func Replace(dst, sum, removed, added *Row)
TEXT ·Replace(SB), NOSPLIT, $0-32
	CMPB ·useAVX2(SB), $0
	JEQ  plain
	MOVQ dst+0(FP), DI
	MOVQ sum+8(FP), AX
	MOVQ removed+16(FP), BX
	MOVQ added+24(FP), CX
	REPLACE(0)
	REPLACE(32)
	REPLACE(64)
	REPLACE(96)
	REPLACE(128)
	REPLACE(160)
	REPLACE(192)
	REPLACE(224)
	VZEROUPPER
	RET

plain:
	JMP ·replacePlain(SB)

// CLIPPED adds required (DX) and clips between 0 (Y14) and One (Y13).
#define CLIPPED(offset, y) \
	CHANGE(offset, y);          \
	VPADDW  (offset)(DX), y, y; \
	VPMAXSW Y14, y, y;          \
	VPMINSW Y13, y, y

// PRODUCTS multiplies 16 lanes of the first half by those of the second.
#define PRODUCTS(offset, y) \
	CLIPPED(offset, y);                     \
	CLIPPED(offset+2*const_Products, Y4);   \
	VPSLLW    $4, y, y;                     \
	VPMULHRSW Y4, y, y

// PAIR adds the two products in a lane of y to the hidden units in Y0 to Y3.
#define PAIR(lane, y, offset) \
	VPSHUFD  $(lane*0x55), y, Y4;                   \
	VPMADDWD (offset+lane*128)(DI), Y4, Y5;    \
	VPMADDWD (offset+lane*128+32)(DI), Y4, Y6; \
	VPMADDWD (offset+lane*128+64)(DI), Y4, Y7; \
	VPMADDWD (offset+lane*128+96)(DI), Y4, Y4; \
	VPADDD   Y5, Y0, Y0;                            \
	VPADDD   Y6, Y1, Y1;                            \
	VPADDD   Y7, Y2, Y2;                            \
	VPADDD   Y4, Y3, Y3

// HALF does so for the eight products in the half of y that the selector picks.
#define HALF(selector, y, offset) \
	VPERMQ $selector, y, Y12; \
	PAIR(0, Y12, offset);     \
	PAIR(1, Y12, offset);     \
	PAIR(2, Y12, offset);     \
	PAIR(3, Y12, offset)

#define SPREAD(y, offset) \
	HALF(0x44, y, offset); \
	HALF(0xee, y, offset+512)

// OUTPUT clips eight hidden units between 0 (Y14) and the ceiling (Y13), and weighs them.
#define OUTPUT(y, offset) \
	VPSRAD  $const_hiddenShift, y, y; \
	VPMAXSD Y14, y, y;                \
	VPMINSD Y13, y, y;                \
	VPMULLD (head_output+offset)(DI), y, y

DATA one<>+0(SB)/4, $(const_One*0x10001)
GLOBL one<>(SB), RODATA|NOPTR, $4
DATA ceiling<>+0(SB)/4, $(const_One*const_HiddenCeiling)
GLOBL ceiling<>(SB), RODATA|NOPTR, $4

// func forward(h *head, sum, removed, added, required *Row) int32
TEXT ·forward(SB), NOSPLIT, $0-44
	CMPB ·useAVX2(SB), $0
	JEQ  plain
	MOVQ h+0(FP), DI
	MOVQ sum+8(FP), AX
	MOVQ removed+16(FP), BX
	MOVQ added+24(FP), CX
	MOVQ required+32(FP), DX

	VPXOR        Y14, Y14, Y14
	VPBROADCASTD one<>(SB), Y13
	PRODUCTS(0, Y8)
	PRODUCTS(32, Y9)
	PRODUCTS(64, Y10)
	PRODUCTS(96, Y11)

	VMOVDQU (head_biases+0)(DI), Y0
	VMOVDQU (head_biases+32)(DI), Y1
	VMOVDQU (head_biases+64)(DI), Y2
	VMOVDQU (head_biases+96)(DI), Y3
	SPREAD(Y8, head_weights)
	SPREAD(Y9, head_weights+1024)
	SPREAD(Y10, head_weights+2048)
	SPREAD(Y11, head_weights+3072)

	VPBROADCASTD ceiling<>(SB), Y13
	OUTPUT(Y0, 0)
	OUTPUT(Y1, 32)
	OUTPUT(Y2, 64)
	OUTPUT(Y3, 96)
	VPADDD       Y1, Y0, Y0
	VPADDD       Y3, Y2, Y2
	VPADDD       Y2, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	ADDL         head_outputBias(DI), AX
	SARL         $const_outputShift, AX
	MOVL         AX, ret+40(FP)
	VZEROUPPER
	RET

plain:
	JMP ·forwardPlain(SB)
