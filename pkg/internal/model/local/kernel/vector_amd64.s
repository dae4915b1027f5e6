#include "go_asm.h"
#include "textflag.h"

#define LOAD_ROW(lo, hi) \
	VMOVUPS (DX), lo;   \
	VMOVUPS 32(DX), hi; \
	LEAQ    (DX)(BX*4), DX

#define STORE_ROW(lo, hi) \
	VMOVUPS lo, (DX);   \
	VMOVUPS hi, 32(DX); \
	LEAQ    (DX)(BX*4), DX

#define ADD_ROW(a, tmp, lo, hi) \
	VBROADCASTSS a, tmp;       \
	VFMADD231PS  Y12, tmp, lo; \
	VFMADD231PS  Y13, tmp, hi

// STEP adds column k of a, times row k of b. SI and R9 point at rows 0 and 3 of a.
#define STEP(k) \
	VMOVUPS (64*k)(DI), Y12;               \
	VMOVUPS (64*k+32)(DI), Y13;            \
	ADD_ROW((4*k)(SI), Y14, Y0, Y1);       \
	ADD_ROW((4*k)(SI)(R8*4), Y15, Y2, Y3); \
	ADD_ROW((4*k)(SI)(R8*8), Y14, Y4, Y5); \
	ADD_ROW((4*k)(R9), Y15, Y6, Y7);       \
	ADD_ROW((4*k)(R9)(R8*4), Y14, Y8, Y9); \
	ADD_ROW((4*k)(R9)(R8*8), Y15, Y10, Y11)

// func tileVector(t *tile)
TEXT ·tileVector(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	MOVQ tile_a(AX), SI
	MOVQ tile_aStride(AX), R8
	LEAQ (R8)(R8*2), R9
	LEAQ (SI)(R9*4), R9
	MOVQ tile_b(AX), DI
	MOVQ tile_depth(AX), CX
	MOVQ tile_ahead(AX), R10
	MOVQ tile_start(AX), DX
	MOVQ tile_startStride(AX), BX
	LOAD_ROW(Y0, Y1)
	LOAD_ROW(Y2, Y3)
	LOAD_ROW(Y4, Y5)
	LOAD_ROW(Y6, Y7)
	LOAD_ROW(Y8, Y9)
	LOAD_ROW(Y10, Y11)
	SUBQ $4, CX
	JLT  rest
	PCALIGN $32

four:
	PREFETCHT1 (R10)
	STEP(0)
	STEP(1)
	STEP(2)
	STEP(3)
	ADDQ $16, SI
	ADDQ $16, R9
	ADDQ $16, R10
	ADDQ $256, DI
	SUBQ $4, CX
	JGE  four

rest:
	ADDQ $4, CX
	JEQ  store

one:
	STEP(0)
	ADDQ $4, SI
	ADDQ $4, R9
	ADDQ $64, DI
	DECQ CX
	JNE  one

store:
	MOVQ tile_c(AX), DX
	MOVQ tile_cStride(AX), BX
	STORE_ROW(Y0, Y1)
	STORE_ROW(Y2, Y3)
	STORE_ROW(Y4, Y5)
	STORE_ROW(Y6, Y7)
	STORE_ROW(Y8, Y9)
	STORE_ROW(Y10, Y11)
	VZEROUPPER
	RET

// CONSTANTS spreads the eight values at DX over Y8 to Y15.
#define CONSTANTS \
	VBROADCASTSS (DX), Y8;    \
	VBROADCASTSS 4(DX), Y9;   \
	VBROADCASTSS 8(DX), Y10;  \
	VBROADCASTSS 12(DX), Y11; \
	VBROADCASTSS 16(DX), Y12; \
	VBROADCASTSS 20(DX), Y13; \
	VBROADCASTSS 24(DX), Y14; \
	VBROADCASTSS 28(DX), Y15

// POLYNOMIAL evaluates at x the one whose coefficients are in Y8 to Y14.
#define POLYNOMIAL(x, p) \
	VMOVAPS     Y8, p;     \
	VFMADD213PS Y9, x, p;  \
	VFMADD213PS Y10, x, p; \
	VFMADD213PS Y11, x, p; \
	VFMADD213PS Y12, x, p; \
	VFMADD213PS Y13, x, p; \
	VFMADD213PS Y14, x, p

// REDUCE combines the lanes of v with op, and leaves the result in each.
#define REDUCE(op, v, tmp) \
	VPERM2F128 $1, v, v, tmp; \
	op         tmp, v, v;     \
	VPERMILPS  $0x4e, v, tmp; \
	op         tmp, v, v;     \
	VPERMILPS  $0xb1, v, tmp; \
	op         tmp, v, v

// NEXT moves the index AX on by a vector, and repeats the loop until it is CX.
#define NEXT(loop) \
	ADDQ $8, AX; \
	CMPQ AX, CX; \
	JLT  loop;   \
	XORQ AX, AX

// func geluVector(x *float32, n int, constants *[8]float32)
//
// GELU(x) = max(x, 0) - |x|/2 erfc(|x|/√2)
TEXT ·geluVector(SB), NOSPLIT, $0-24
	MOVQ     x+0(FP), SI
	MOVQ     n+8(FP), CX
	MOVQ     constants+16(FP), DX
	CONSTANTS
	VPCMPEQD Y7, Y7, Y7
	VPSRLD   $1, Y7, Y7 // all bits but the sign
	VXORPS   Y6, Y6, Y6
	XORQ     AX, AX

loop:
	VMOVUPS      (SI)(AX*4), Y0
	VANDPS       Y7, Y0, Y1
	POLYNOMIAL(Y1, Y2)
	VMULPS       Y2, Y2, Y2
	VMULPS       Y2, Y2, Y2
	VMULPS       Y2, Y2, Y2
	VMULPS       Y2, Y2, Y2
	VDIVPS       Y2, Y1, Y1
	VMAXPS       Y6, Y0, Y0
	VFNMADD231PS Y15, Y1, Y0
	VMOVUPS      Y0, (SI)(AX*4)
	NEXT(loop)
	VZEROUPPER
	RET

// func softmaxVector(x *float32, n int, scale float32, constants *[8]float32)
TEXT ·softmaxVector(SB), NOSPLIT, $0-32
	MOVQ    x+0(FP), SI
	MOVQ    n+8(FP), CX
	MOVSS   scale+16(FP), X7
	MOVQ    constants+24(FP), DX
	VBROADCASTSS X7, Y7
	CONSTANTS
	VMOVUPS (SI), Y6
	XORQ    AX, AX

highest:
	VMAXPS (SI)(AX*4), Y6, Y6
	NEXT(highest)
	REDUCE(VMAXPS, Y6, Y0)
	VXORPS Y5, Y5, Y5

power:
	VMOVUPS   (SI)(AX*4), Y0
	VSUBPS    Y6, Y0, Y0
	VMULPS    Y7, Y0, Y0
	VMAXPS    Y0, Y15, Y0
	VCVTPS2DQ Y0, Y1      // the whole part goes into the exponent's bits
	VCVTDQ2PS Y1, Y2
	VSUBPS    Y2, Y0, Y0
	POLYNOMIAL(Y0, Y2)
	VPSLLD    $23, Y1, Y1
	VPADDD    Y1, Y2, Y2
	VADDPS    Y2, Y5, Y5
	VMOVUPS   Y2, (SI)(AX*4)
	NEXT(power)
	REDUCE(VADDPS, Y5, Y0)
	VDIVPS    Y5, Y14, Y5

divide:
	VMULPS  (SI)(AX*4), Y5, Y0
	VMOVUPS Y0, (SI)(AX*4)
	NEXT(divide)
	VZEROUPPER
	RET

// func addNormVector(x, residual, gain, bias *float32, n int, epsilon float32)
TEXT ·addNormVector(SB), NOSPLIT, $0-44
	MOVQ         x+0(FP), SI
	MOVQ         residual+8(FP), DI
	MOVQ         gain+16(FP), R8
	MOVQ         bias+24(FP), R9
	MOVQ         n+32(FP), CX
	MOVSS        epsilon+40(FP), X7
	VBROADCASTSS X7, Y7
	VCVTSI2SSQ   CX, X7, X6
	VBROADCASTSS X6, Y6
	VXORPS       Y5, Y5, Y5
	VXORPS       Y4, Y4, Y4
	XORQ         AX, AX

mean:
	VMOVUPS (SI)(AX*4), Y0
	VADDPS  (DI)(AX*4), Y0, Y0
	VMOVUPS Y0, (SI)(AX*4)
	VADDPS  Y0, Y5, Y5
	NEXT(mean)
	REDUCE(VADDPS, Y5, Y0)
	VDIVPS  Y6, Y5, Y5

variance:
	VSUBPS      (SI)(AX*4), Y5, Y0
	VFMADD231PS Y0, Y0, Y4
	NEXT(variance)
	REDUCE(VADDPS, Y4, Y0)
	VDIVPS      Y6, Y4, Y4
	VADDPS      Y7, Y4, Y4
	VSQRTPS     Y4, Y4

normalise:
	VMOVUPS     (SI)(AX*4), Y0
	VSUBPS      Y5, Y0, Y0
	VDIVPS      Y4, Y0, Y0
	VMOVUPS     (R8)(AX*4), Y1
	VFMADD213PS (R9)(AX*4), Y1, Y0
	VMOVUPS     Y0, (SI)(AX*4)
	NEXT(normalise)
	VZEROUPPER
	RET
