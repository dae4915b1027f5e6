#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these instructions on four float32 lanes.
// Operands are register numbers, with the destination first: d = n op m.
#define OP(code, d, n, m) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define FADD4(d, n, m)  OP(0x4e20d400, d, n, m)
#define FSUB4(d, n, m)  OP(0x4ea0d400, d, n, m)
#define FMUL4(d, n, m)  OP(0x6e20dc00, d, n, m)
#define FDIV4(d, n, m)  OP(0x6e20fc00, d, n, m)
#define FMAX4(d, n, m)  OP(0x4e20f400, d, n, m)
#define FADDP4(d, n, m) OP(0x6e20d400, d, n, m)
#define FMAXP4(d, n, m) OP(0x6e20f400, d, n, m)
#define FABS4(d, n)     OP(0x4ea0f800, d, n, 0)
#define FSQRT4(d, n)    OP(0x6ea1f800, d, n, 0)
#define FCVTNS4(d, n)   OP(0x4e21a800, d, n, 0)
#define SCVTF4(d, n)    OP(0x4e21d800, d, n, 0)

// FMLA_LANE is d += n × m[lane].
#define FMLA_LANE(d, n, m, lane) OP(0x4f801000 | ((lane)&1)<<21 | ((lane)>>1)<<11, d, n, m)

#define ADD_ROW(sum, a, lane) \
	FMLA_LANE(sum, 30, a, lane); \
	FMLA_LANE(sum+1, 31, a, lane)

// HALF_STEP adds a lane of the rows of a, in V24 to V29, times the next eight values of b.
#define HALF_STEP(sum, lane) \
	FLDPQ.P 32(R1), (F30, F31); \
	ADD_ROW(sum, 24, lane);     \
	ADD_ROW(sum+4, 25, lane);   \
	ADD_ROW(sum+8, 26, lane);   \
	ADD_ROW(sum+12, 27, lane);  \
	ADD_ROW(sum+16, 28, lane);  \
	ADD_ROW(sum+20, 29, lane)

#define STEP(lane) \
	HALF_STEP(0, lane); \
	HALF_STEP(2, lane)

// func tileVector(t *tile)
TEXT ·tileVector(SB), NOSPLIT, $0-8
	MOVD   t+0(FP), R0
	MOVD   tile_b(R0), R1
	MOVD   tile_depth(R0), R2
	MOVD   tile_ahead(R0), R5
	MOVD   tile_a(R0), R6
	MOVD   tile_aStride(R0), R4
	ADD    R4<<2, R6, R7
	ADD    R4<<2, R7, R8
	ADD    R4<<2, R8, R9
	ADD    R4<<2, R9, R10
	ADD    R4<<2, R10, R11
	MOVD   tile_start(R0), R3
	MOVD   tile_startStride(R0), R4
	LSL    $2, R4
	VLD1.P (R3)(R4), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1.P (R3)(R4), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1.P (R3)(R4), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1.P (R3)(R4), [V12.S4, V13.S4, V14.S4, V15.S4]
	VLD1.P (R3)(R4), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1   (R3), [V20.S4, V21.S4, V22.S4, V23.S4]
	SUBS   $4, R2
	BLT    rest

four:
	PRFM    (R5), PLDL2KEEP
	ADD     $16, R5
	FMOVQ.P 16(R6), F24
	FMOVQ.P 16(R7), F25
	FMOVQ.P 16(R8), F26
	FMOVQ.P 16(R9), F27
	FMOVQ.P 16(R10), F28
	FMOVQ.P 16(R11), F29
	STEP(0)
	STEP(1)
	STEP(2)
	STEP(3)
	SUBS    $4, R2
	BGE     four

rest:
	ADDS $4, R2
	BEQ  store

one:
	FMOVS.P 4(R6), F24
	FMOVS.P 4(R7), F25
	FMOVS.P 4(R8), F26
	FMOVS.P 4(R9), F27
	FMOVS.P 4(R10), F28
	FMOVS.P 4(R11), F29
	STEP(0)
	SUBS    $1, R2
	BNE     one

store:
	MOVD   tile_c(R0), R3
	MOVD   tile_cStride(R0), R4
	LSL    $2, R4
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], (R3)(R4)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], (R3)(R4)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], (R3)(R4)
	VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], (R3)(R4)
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], (R3)(R4)
	VST1   [V20.S4, V21.S4, V22.S4, V23.S4], (R3)
	RET

// CONSTANTS spreads the eight values at R3 over V16 to V23.
#define CONSTANTS \
	VLD4R.P 16(R3), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	VLD4R   (R3), [V20.S4, V21.S4, V22.S4, V23.S4]

#define HORNER(coefficient, from, to) \
	VMOV  coefficient.B16, to.B16; \
	VFMLA V1.S4, from.S4, to.S4

// POLYNOMIAL sets V2 to the value at V1 of the one whose coefficients are in V16 to V22.
#define POLYNOMIAL \
	HORNER(V17, V16, V3); \
	HORNER(V18, V3, V2);  \
	HORNER(V19, V2, V3);  \
	HORNER(V20, V3, V2);  \
	HORNER(V21, V2, V3);  \
	HORNER(V22, V3, V2)

// REDUCE combines the lanes of v with a pairwise op, and leaves the result in each.
#define REDUCE(op, v) \
	op(v, v, v); \
	op(v, v, v)

// START points R0 at x, which is in R6, and sets R2 to the address of its end.
#define START \
	MOVD R6, R0; \
	ADD  R1<<2, R6, R2

// NEXT repeats the loop until R0 is at the end of x, and then rewinds it.
#define NEXT(loop) \
	CMP  R2, R0; \
	BLO  loop;   \
	MOVD R6, R0

// func geluVector(x *float32, n int, constants *[8]float32)
//
// GELU(x) = max(x, 0) - |x|/2 erfc(|x|/√2)
TEXT ·geluVector(SB), NOSPLIT, $0-24
	MOVD x+0(FP), R6
	MOVD n+8(FP), R1
	MOVD constants+16(FP), R3
	CONSTANTS
	VEOR V6.B16, V6.B16, V6.B16
	START

loop:
	FMOVQ   (R0), F0
	FABS4(1, 0)
	POLYNOMIAL
	FMUL4(2, 2, 2)
	FMUL4(2, 2, 2)
	FMUL4(2, 2, 2)
	FMUL4(2, 2, 2)
	FDIV4(1, 1, 2)
	FMAX4(0, 0, 6)
	VFMLS   V23.S4, V1.S4, V0.S4
	FMOVQ.P F0, 16(R0)
	NEXT(loop)
	RET

// func softmaxVector(x *float32, n int, scale float32, constants *[8]float32)
TEXT ·softmaxVector(SB), NOSPLIT, $0-32
	MOVD  x+0(FP), R6
	MOVD  n+8(FP), R1
	FMOVS scale+16(FP), F7
	MOVD  constants+24(FP), R3
	VDUP  V7.S[0], V7.S4
	CONSTANTS
	START
	FMOVQ (R0), F6

highest:
	FMOVQ.P 16(R0), F0
	FMAX4(6, 6, 0)
	NEXT(highest)
	REDUCE(FMAXP4, 6)
	VEOR    V5.B16, V5.B16, V5.B16

power:
	FMOVQ   (R0), F0
	FSUB4(0, 0, 6)
	FMUL4(0, 0, 7)
	FMAX4(0, 0, 23)
	FCVTNS4(4, 0) // the whole part goes into the exponent's bits
	SCVTF4(1, 4)
	FSUB4(1, 0, 1)
	POLYNOMIAL
	VSHL    $23, V4.S4, V4.S4
	VADD    V4.S4, V2.S4, V2.S4
	FADD4(5, 5, 2)
	FMOVQ.P F2, 16(R0)
	NEXT(power)
	REDUCE(FADDP4, 5)
	FDIV4(5, 22, 5)

divide:
	FMOVQ   (R0), F0
	FMUL4(0, 0, 5)
	FMOVQ.P F0, 16(R0)
	NEXT(divide)
	RET

// func addNormVector(x, residual, gain, bias *float32, n int, epsilon float32)
TEXT ·addNormVector(SB), NOSPLIT, $0-44
	MOVD   x+0(FP), R6
	MOVD   residual+8(FP), R3
	MOVD   gain+16(FP), R4
	MOVD   bias+24(FP), R5
	MOVD   n+32(FP), R1
	FMOVS  epsilon+40(FP), F7
	VDUP   V7.S[0], V7.S4
	SCVTFS R1, F6
	VDUP   V6.S[0], V6.S4
	VEOR   V5.B16, V5.B16, V5.B16
	VEOR   V4.B16, V4.B16, V4.B16
	START

mean:
	FMOVQ   (R0), F0
	FMOVQ.P 16(R3), F1
	FADD4(0, 0, 1)
	FMOVQ.P F0, 16(R0)
	FADD4(5, 5, 0)
	NEXT(mean)
	REDUCE(FADDP4, 5)
	FDIV4(5, 5, 6)

variance:
	FMOVQ.P 16(R0), F0
	FSUB4(0, 0, 5)
	VFMLA   V0.S4, V0.S4, V4.S4
	NEXT(variance)
	REDUCE(FADDP4, 4)
	FDIV4(4, 4, 6)
	FADD4(4, 4, 7)
	FSQRT4(4, 4)

normalise:
	FMOVQ   (R0), F0
	FSUB4(0, 0, 5)
	FDIV4(0, 0, 4)
	FMOVQ.P 16(R4), F1
	FMOVQ.P 16(R5), F2
	VFMLA   V0.S4, V1.S4, V2.S4
	FMOVQ.P F2, 16(R0)
	NEXT(normalise)
	RET
