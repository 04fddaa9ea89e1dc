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

// CAPPED adds required (DX) and caps at One (Y13).
#define CAPPED(offset, y) \
	CHANGE(offset, y);          \
	VPADDW  (offset)(DX), y, y; \
	VPMINSW Y13, y, y

// PRODUCTS multiplies 16 lanes of the first half by those of the second. Only
// the first is kept from below 0 (Y14): packing to bytes does the rest.
#define PRODUCTS(offset, y) \
	CAPPED(offset, y);                   \
	CAPPED(offset+2*const_Products, Y4); \
	VPMAXSW   Y14, y, y;                 \
	VPSLLW    $2, y, y;                  \
	VPMULHRSW Y4, y, y

// FOUR adds the four products in a lane of Y12 to the hidden units in Y0 to Y3.
#define FOUR(lane, offset) \
	VPSHUFD    $(lane*0x55), Y12, Y4;            \
	VPMADDUBSW (offset+lane*128)(DI), Y4, Y5;    \
	VPMADDUBSW (offset+lane*128+32)(DI), Y4, Y6; \
	VPMADDUBSW (offset+lane*128+64)(DI), Y4, Y7; \
	VPMADDUBSW (offset+lane*128+96)(DI), Y4, Y4; \
	VPADDW     Y5, Y0, Y0;                       \
	VPADDW     Y6, Y1, Y1;                       \
	VPADDW     Y7, Y2, Y2;                       \
	VPADDW     Y4, Y3, Y3

// SIXTEEN does so for the products in the quarters of y that the selector picks.
#define SIXTEEN(selector, y, offset) \
	VPERMQ $selector, y, Y12; \
	FOUR(0, offset);          \
	FOUR(1, offset);          \
	FOUR(2, offset);          \
	FOUR(3, offset)

// OUTPUT adds the halves (by the ones in Y12) and the biases of eight hidden
// units, clips them between 0 (Y14) and the ceiling (Y13), and weighs them
// into the value (Y8) and the doubt (Y9).
#define OUTPUT(y, offset) \
	VPMADDWD Y12, y, y;                                      \
	VPADDD   (head_biases+offset)(DI), y, y;                 \
	VPSRAD   $const_hiddenShift, y, y;                       \
	VPMAXSD  Y14, y, y;                                      \
	VPMINSD  Y13, y, y;                                      \
	VPMADDWD (head_output+offset)(DI), y, Y4;                \
	VPMADDWD (head_output+4*const_Hidden+offset)(DI), y, Y5; \
	VPADDD   Y4, Y8, Y8;                                     \
	VPADDD   Y5, Y9, Y9

DATA constants<>+0(SB)/4, $(const_One*0x10001)
DATA constants<>+4(SB)/4, $0x10001
DATA constants<>+8(SB)/4, $(const_One*const_HiddenCeiling)
GLOBL constants<>(SB), RODATA|NOPTR, $12

// func forward(h *head, sum, removed, added, required *Row) (value, doubt int32)
TEXT ·forward(SB), NOSPLIT, $0-48
	CMPB ·useAVX2(SB), $0
	JEQ  plain
	MOVQ h+0(FP), DI
	MOVQ sum+8(FP), AX
	MOVQ removed+16(FP), BX
	MOVQ added+24(FP), CX
	MOVQ required+32(FP), DX

	VPXOR        Y14, Y14, Y14
	VPBROADCASTD constants<>+0(SB), Y13
	PRODUCTS(0, Y8)
	PRODUCTS(32, Y9)
	PRODUCTS(64, Y10)
	PRODUCTS(96, Y11)

	VPACKUSWB Y9, Y8, Y8
	VPACKUSWB Y11, Y10, Y10
	VPXOR     Y0, Y0, Y0
	VPXOR     Y1, Y1, Y1
	VPXOR     Y2, Y2, Y2
	VPXOR     Y3, Y3, Y3
	SIXTEEN(0x88, Y8, head_weights)
	SIXTEEN(0xdd, Y8, head_weights+512)
	SIXTEEN(0x88, Y10, head_weights+1024)
	SIXTEEN(0xdd, Y10, head_weights+1536)

	VPBROADCASTD constants<>+4(SB), Y12
	VPBROADCASTD constants<>+8(SB), Y13
	VMOVD        (head_outputBias+0)(DI), X8
	VMOVD        (head_outputBias+4)(DI), X9
	OUTPUT(Y0, 0)
	OUTPUT(Y1, 32)
	OUTPUT(Y2, 64)
	OUTPUT(Y3, 96)

	// Add up the lanes: the value's in the even ones, the doubt's in the odd.
	VPUNPCKLDQ   Y9, Y8, Y0
	VPUNPCKHDQ   Y9, Y8, Y1
	VPADDD       Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSRAD       $const_outputShift, X0, X0
	VMOVQ        X0, AX
	MOVL         AX, value+40(FP)
	SHRQ         $32, AX
	MOVL         AX, doubt+44(FP)
	VZEROUPPER
	RET

plain:
	JMP ·forwardPlain(SB)
