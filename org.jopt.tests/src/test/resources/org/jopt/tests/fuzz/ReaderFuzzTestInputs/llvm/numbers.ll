define i64 @integers(i64 %a, i1 %c, i128 %w, i40 %odd) {
entry:
  %s = sub nsw i64 %a, -1
  %q = sdiv exact i64 %s, 3
  %r = urem i128 %w, 18446744073709551617
  %h = ashr i128 %r, 70
  %x = xor i40 %odd, 255
  %l = shl i40 %x, 3
  %e = sext i40 %l to i72
  %lt = icmp slt i72 %e, 0
  %b = and i1 %c, %lt
  %p = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %a, i64 %q)
  %o = extractvalue { i64, i1 } %p, 1
  %n = call i64 @llvm.ctpop.i64(i64 %a)
  %z = call i40 @llvm.ctlz.i40(i40 %odd, i1 false)
  %m = call i64 @llvm.umax.i64(i64 %n, i64 9)
  %t = call i64 @llvm.sadd.sat.i64(i64 %m, i64 1)
  %v = call i128 @llvm.bswap.i128(i128 %h)
  br i1 %o, label %loop, label %done
loop:
  %i = phi i128 [ %v, %entry ], [ %next, %loop ]
  %next = add i128 %i, 1
  br i1 %b, label %loop, label %done
done:
  %f = freeze i64 %t
  %y = select i1 %b, i64 %f, i64 undef
  ret i64 %y
}
define double @floats(float %x, i32 %n) {
  %d = fpext float %x to double
  %e = fmul fast double %d, 0x3FF8000000000000
  %u = uitofp i32 %n to double
  %c = fcmp ult double %e, 1.000000e+00
  %g = fneg double %u
  %a = call double @llvm.fmuladd.f64(double %g, double %e, double 2.5)
  %k = call i1 @llvm.is.fpclass.f64(double %a, i32 516)
  %f = call double @llvm.floor.f64(double %a)
  %i = fptosi double %f to i16
  %b = bitcast double %f to i64
  ret double %f
}
declare { i64, i1 } @llvm.smul.with.overflow.i64(i64, i64)
declare double @llvm.floor.f64(double)
