//go:build !purego

#include "textflag.h"

// func Line(p unsafe.Pointer)
TEXT ·Line(SB), NOSPLIT, $0-8
	MOVQ       p+0(FP), AX
	PREFETCHT0 (AX)
	RET

#define BLOCK(i) \
	MOVWLZX    (2*i)(SI), AX;         \
	SHLQ       $9, AX;                \
	PREFETCHT0 (DI)(AX*1);            \
	PREFETCHT0 64(DI)(AX*1);          \
	PREFETCHT0 128(DI)(AX*1);         \
	PREFETCHT0 192(DI)(AX*1)

// func Blocks(array unsafe.Pointer, indices *[9]uint16)
TEXT ·Blocks(SB), NOSPLIT, $0-16
	MOVQ array+0(FP), DI
	MOVQ indices+8(FP), SI
	BLOCK(0)
	BLOCK(1)
	BLOCK(2)
	BLOCK(3)
	BLOCK(4)
	BLOCK(5)
	BLOCK(6)
	BLOCK(7)
	BLOCK(8)
	RET
