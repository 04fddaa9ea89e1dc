//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// ROW points AX at row R10 of the list (R8) in the matrix (SI), whose rows have
// DX bytes, and spreads its factor (R9) over Y8.
#define ROW \
	MOVLQSX      (R8)(R10*4), AX; \
	IMULQ        DX, AX;          \
	ADDQ         SI, AX;          \
	VBROADCASTSS (R9)(R10*4), Y8

#define FOUR(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3)
#define EIGHT(op) FOUR(op); op(128, Y4); op(160, Y5); op(192, Y6); op(224, Y7)

#define LOAD(offset, y) VMOVUPS offset(DI), y
#define STORE(offset, y) VMOVUPS y, offset(DI)
#define GATHER(offset, y) VMULPS offset(AX), Y8, Y9; VADDPS Y9, y, y
#define SCATTER(offset, y) VMULPS y, Y8, Y9; VADDPS offset(AX), Y9, Y9; VMOVUPS Y9, offset(AX)

// func gather(dst, matrix []float32, rows []int32, factors []float32)
TEXT ·gather(SB), NOSPLIT, $0-96
	CMPB  ·useAVX2(SB), $0
	JEQ   plain
	MOVQ  dst_base+0(FP), DI
	MOVQ  dst_len+8(FP), DX
	MOVQ  matrix_base+24(FP), SI
	MOVQ  rows_base+48(FP), R8
	MOVQ  rows_len+56(FP), CX
	MOVQ  factors_base+72(FP), R9
	SHLQ  $2, DX
	MOVQ  DX, BX
	TESTQ CX, CX
	JEQ   done

wide:
	XORQ R10, R10
	CMPQ BX, $256
	JLT  narrow
	EIGHT(LOAD)

wideRow:
	ROW
	EIGHT(GATHER)
	INCQ R10
	CMPQ R10, CX
	JLT  wideRow
	EIGHT(STORE)
	ADDQ $256, DI
	ADDQ $256, SI
	SUBQ $256, BX
	JMP  wide

narrow:
	TESTQ BX, BX
	JEQ   done
	FOUR(LOAD)

narrowRow:
	ROW
	FOUR(GATHER)
	INCQ R10
	CMPQ R10, CX
	JLT  narrowRow
	FOUR(STORE)

done:
	VZEROUPPER
	RET

plain:
	JMP ·gatherPlain(SB)

// func scatter(src, matrix []float32, rows []int32, factors []float32)
TEXT ·scatter(SB), NOSPLIT, $0-96
	CMPB  ·useAVX2(SB), $0
	JEQ   plain
	MOVQ  src_base+0(FP), DI
	MOVQ  src_len+8(FP), DX
	MOVQ  matrix_base+24(FP), SI
	MOVQ  rows_base+48(FP), R8
	MOVQ  rows_len+56(FP), CX
	MOVQ  factors_base+72(FP), R9
	SHLQ  $2, DX
	MOVQ  DX, BX
	TESTQ CX, CX
	JEQ   done

wide:
	XORQ R10, R10
	CMPQ BX, $256
	JLT  narrow
	EIGHT(LOAD)

wideRow:
	ROW
	EIGHT(SCATTER)
	INCQ R10
	CMPQ R10, CX
	JLT  wideRow
	ADDQ $256, DI
	ADDQ $256, SI
	SUBQ $256, BX
	JMP  wide

narrow:
	TESTQ BX, BX
	JEQ   done
	FOUR(LOAD)

narrowRow:
	ROW
	FOUR(SCATTER)
	INCQ R10
	CMPQ R10, CX
	JLT  narrowRow

done:
	VZEROUPPER
	RET

plain:
	JMP ·scatterPlain(SB)

DATA one<>+0(SB)/4, $1.0
GLOBL one<>(SB), RODATA|NOPTR, $4

// CLIP loads eight sums (SI) from each half, DX floats apart, into Y0 and Y1,
// and clips them between 0 (Y14) and 1 (Y13) into Y2 and Y3.
#define CLIP \
	VMOVUPS (SI), Y0;       \
	VMOVUPS (SI)(DX*4), Y1; \
	VMAXPS  Y14, Y0, Y2;    \
	VMAXPS  Y14, Y1, Y3;    \
	VMINPS  Y13, Y2, Y2;    \
	VMINPS  Y13, Y3, Y3

// func multiply(products, sums []float32)
TEXT ·multiply(SB), NOSPLIT, $0-48
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         products_base+0(FP), DI
	MOVQ         products_len+8(FP), DX
	MOVQ         sums_base+24(FP), SI
	MOVQ         DX, CX
	VXORPS       Y14, Y14, Y14
	VBROADCASTSS one<>(SB), Y13

loop:
	CLIP
	VMULPS  Y2, Y3, Y2
	VMOVUPS Y2, (DI)
	ADDQ    $32, SI
	ADDQ    $32, DI
	SUBQ    $8, CX
	JGT     loop
	VZEROUPPER
	RET

plain:
	JMP ·multiplyPlain(SB)

// func unmultiply(gradient, sums []float32)
TEXT ·unmultiply(SB), NOSPLIT, $0-48
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         gradient_base+0(FP), DI
	MOVQ         gradient_len+8(FP), DX
	MOVQ         sums_base+24(FP), SI
	MOVQ         DX, CX
	VXORPS       Y14, Y14, Y14
	VBROADCASTSS one<>(SB), Y13

loop:
	CLIP
	VCMPPS  $0, Y0, Y2, Y0 // equal, so not clipped
	VCMPPS  $0, Y1, Y3, Y1
	VMULPS  (DI), Y2, Y2
	VMULPS  (DI), Y3, Y3
	VANDPS  Y3, Y0, Y0
	VANDPS  Y2, Y1, Y1
	VMOVUPS Y0, (SI)
	VMOVUPS Y1, (SI)(DX*4)
	ADDQ    $32, SI
	ADDQ    $32, DI
	SUBQ    $8, CX
	JGT     loop
	VZEROUPPER
	RET

plain:
	JMP ·unmultiplyPlain(SB)

// func adam(weights, gradient, mean, square []float32, f *adamFactors)
TEXT ·adam(SB), NOSPLIT, $0-104
	CMPB         ·useAVX2(SB), $0
	JEQ          plain
	MOVQ         weights_base+0(FP), DI
	MOVQ         gradient_base+24(FP), SI
	MOVQ         gradient_len+32(FP), CX
	MOVQ         mean_base+48(FP), R8
	MOVQ         square_base+72(FP), R9
	MOVQ         f+96(FP), AX
	VBROADCASTSS adamFactors_keepMean(AX), Y7
	VBROADCASTSS adamFactors_addMean(AX), Y8
	VBROADCASTSS adamFactors_keepSquare(AX), Y9
	VBROADCASTSS adamFactors_addSquare(AX), Y10
	VBROADCASTSS adamFactors_epsilon(AX), Y11
	VBROADCASTSS adamFactors_rate(AX), Y12
	VBROADCASTSS adamFactors_keepWeight(AX), Y13
	VXORPS       Y14, Y14, Y14
	XORQ         AX, AX

loop:
	VMOVUPS (SI)(AX*4), Y0
	VMOVUPS Y14, (SI)(AX*4)
	VMULPS  (R8)(AX*4), Y7, Y1
	VMULPS  Y0, Y8, Y2
	VADDPS  Y2, Y1, Y1
	VMOVUPS Y1, (R8)(AX*4)
	VMULPS  (R9)(AX*4), Y9, Y2
	VMULPS  Y0, Y0, Y0
	VMULPS  Y0, Y10, Y0
	VADDPS  Y0, Y2, Y2
	VMOVUPS Y2, (R9)(AX*4)
	VSQRTPS Y2, Y2
	VADDPS  Y11, Y2, Y2
	VDIVPS  Y2, Y1, Y1
	VMULPS  Y12, Y1, Y1
	VMULPS  (DI)(AX*4), Y13, Y0
	VSUBPS  Y1, Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     loop
	VZEROUPPER
	RET

plain:
	JMP ·adamPlain(SB)
