; A sieve of primes, as clang writes it before any optimization. Try: jopt explain examples/sieve.ll
source_filename = "sieve.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.tally = type { i64, double }

@steps = internal constant [4 x i8] c"\02\04\02\04", align 1
@.str = private unnamed_addr constant [11 x i8] c"%ld %f %d\0A\00", align 1

; Function Attrs: nounwind uwtable
define dso_local i32 @main() #0 {
entry:
  %retval = alloca i32, align 4
  %crossed = alloca [1000 x i8], align 16
  %digits = alloca [4 x i32], align 16
  %t = alloca %struct.tally, align 8
  %i = alloca i32, align 4
  %n = alloca i32, align 4
  %cleanup.dest.slot = alloca i32, align 4
  %tmp = alloca %struct.tally, align 8
  %k = alloca i32, align 4
  store i32 0, ptr %retval, align 4
  call void @llvm.lifetime.start.p0(i64 1000, ptr %crossed) #5
  call void @llvm.lifetime.start.p0(i64 16, ptr %digits) #5
  call void @llvm.lifetime.start.p0(i64 16, ptr %t) #5
  call void @llvm.memset.p0.i64(ptr align 8 %t, i8 0, i64 16, i1 false)
  %arraydecay = getelementptr inbounds [1000 x i8], ptr %crossed, i64 0, i64 0
  call void @llvm.memset.p0.i64(ptr align 16 %arraydecay, i8 0, i64 1000, i1 false)
  call void @llvm.lifetime.start.p0(i64 4, ptr %i) #5
  store i32 0, ptr %i, align 4, !tbaa !4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !tbaa !4
  %cmp = icmp slt i32 %0, 4
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(i64 4, ptr %i) #5
  br label %for.end

for.body:                                         ; preds = %for.cond
  %1 = load i32, ptr %i, align 4, !tbaa !4
  %idxprom = sext i32 %1 to i64
  %arrayidx = getelementptr inbounds [4 x i8], ptr @steps, i64 0, i64 %idxprom
  %2 = load i8, ptr %arrayidx, align 1, !tbaa !8
  %conv = zext i8 %2 to i32
  %3 = load i32, ptr %i, align 4, !tbaa !4
  %shl = shl i32 %conv, %3
  %4 = load i32, ptr %i, align 4, !tbaa !4
  %idxprom1 = sext i32 %4 to i64
  %arrayidx2 = getelementptr inbounds [4 x i32], ptr %digits, i64 0, i64 %idxprom1
  store i32 %shl, ptr %arrayidx2, align 4, !tbaa !4
  br label %for.inc

for.inc:                                          ; preds = %for.body
  %5 = load i32, ptr %i, align 4, !tbaa !4
  %inc = add nsw i32 %5, 1
  store i32 %inc, ptr %i, align 4, !tbaa !4
  br label %for.cond, !llvm.loop !9

for.end:                                          ; preds = %for.cond.cleanup
  call void @llvm.lifetime.start.p0(i64 4, ptr %n) #5
  store i32 2, ptr %n, align 4, !tbaa !4
  br label %for.cond3

for.cond3:                                        ; preds = %for.inc28, %for.end
  %6 = load i32, ptr %n, align 4, !tbaa !4
  %cmp4 = icmp slt i32 %6, 1000
  br i1 %cmp4, label %for.body7, label %for.cond.cleanup6

for.cond.cleanup6:                                ; preds = %for.cond3
  store i32 5, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(i64 4, ptr %n) #5
  br label %for.end30

for.body7:                                        ; preds = %for.cond3
  %7 = load i32, ptr %n, align 4, !tbaa !4
  %idxprom8 = sext i32 %7 to i64
  %arrayidx9 = getelementptr inbounds [1000 x i8], ptr %crossed, i64 0, i64 %idxprom8
  %8 = load i8, ptr %arrayidx9, align 1, !tbaa !8
  %tobool = icmp ne i8 %8, 0
  br i1 %tobool, label %if.then, label %if.end

if.then:                                          ; preds = %for.body7
  br label %for.inc28

if.end:                                           ; preds = %for.body7
  call void @llvm.lifetime.start.p0(i64 16, ptr %tmp) #5
  %9 = load i32, ptr %n, align 4, !tbaa !4
  %10 = getelementptr inbounds { i64, double }, ptr %t, i32 0, i32 0
  %11 = load i64, ptr %10, align 8
  %12 = getelementptr inbounds { i64, double }, ptr %t, i32 0, i32 1
  %13 = load double, ptr %12, align 8
  %call = call { i64, double } @add(i64 %11, double %13, i32 noundef %9)
  %14 = getelementptr inbounds { i64, double }, ptr %tmp, i32 0, i32 0
  %15 = extractvalue { i64, double } %call, 0
  store i64 %15, ptr %14, align 8
  %16 = getelementptr inbounds { i64, double }, ptr %tmp, i32 0, i32 1
  %17 = extractvalue { i64, double } %call, 1
  store double %17, ptr %16, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %t, ptr align 8 %tmp, i64 16, i1 false), !tbaa.struct !11
  call void @llvm.lifetime.end.p0(i64 16, ptr %tmp) #5
  %18 = load i32, ptr %n, align 4, !tbaa !4
  %div = sdiv i32 %18, 7
  %19 = load i32, ptr %n, align 4, !tbaa !4
  %call10 = call i32 @weight(i32 noundef %19)
  %idxprom11 = sext i32 %call10 to i64
  %arrayidx12 = getelementptr inbounds [4 x i32], ptr %digits, i64 0, i64 %idxprom11
  %20 = load i32, ptr %arrayidx12, align 4, !tbaa !4
  %add = add nsw i32 %20, %div
  store i32 %add, ptr %arrayidx12, align 4, !tbaa !4
  call void @llvm.lifetime.start.p0(i64 4, ptr %k) #5
  %21 = load i32, ptr %n, align 4, !tbaa !4
  store i32 %21, ptr %k, align 4, !tbaa !4
  br label %for.cond13

for.cond13:                                       ; preds = %for.inc25, %if.end
  %22 = load i32, ptr %k, align 4, !tbaa !4
  %23 = load i32, ptr %n, align 4, !tbaa !4
  %mul = mul nsw i32 %22, %23
  %cmp14 = icmp slt i32 %mul, 1000
  br i1 %cmp14, label %for.body17, label %for.cond.cleanup16

for.cond.cleanup16:                               ; preds = %for.cond13
  store i32 8, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(i64 4, ptr %k) #5
  br label %for.end27

for.body17:                                       ; preds = %for.cond13
  %arrayidx18 = getelementptr inbounds [4 x i32], ptr %digits, i64 0, i64 0
  %24 = load i32, ptr %arrayidx18, align 16, !tbaa !4
  %cmp19 = icmp ne i32 %24, 0
  %conv20 = zext i1 %cmp19 to i32
  %conv21 = trunc i32 %conv20 to i8
  %25 = load i32, ptr %k, align 4, !tbaa !4
  %26 = load i32, ptr %n, align 4, !tbaa !4
  %mul22 = mul nsw i32 %25, %26
  %idxprom23 = sext i32 %mul22 to i64
  %arrayidx24 = getelementptr inbounds [1000 x i8], ptr %crossed, i64 0, i64 %idxprom23
  store i8 %conv21, ptr %arrayidx24, align 1, !tbaa !8
  br label %for.inc25

for.inc25:                                        ; preds = %for.body17
  %27 = load i32, ptr %k, align 4, !tbaa !4
  %inc26 = add nsw i32 %27, 1
  store i32 %inc26, ptr %k, align 4, !tbaa !4
  br label %for.cond13, !llvm.loop !16

for.end27:                                        ; preds = %for.cond.cleanup16
  br label %for.inc28

for.inc28:                                        ; preds = %for.end27, %if.then
  %28 = load i32, ptr %n, align 4, !tbaa !4
  %inc29 = add nsw i32 %28, 1
  store i32 %inc29, ptr %n, align 4, !tbaa !4
  br label %for.cond3, !llvm.loop !17

for.end30:                                        ; preds = %for.cond.cleanup6
  %count = getelementptr inbounds %struct.tally, ptr %t, i32 0, i32 0
  %29 = load i64, ptr %count, align 8, !tbaa !18
  %sum = getelementptr inbounds %struct.tally, ptr %t, i32 0, i32 1
  %30 = load double, ptr %sum, align 8, !tbaa !20
  %arrayidx31 = getelementptr inbounds [4 x i32], ptr %digits, i64 0, i64 2
  %31 = load i32, ptr %arrayidx31, align 8, !tbaa !4
  %call32 = call i32 (ptr, ...) @printf(ptr noundef @.str, i64 noundef %29, double noundef %30, i32 noundef %31)
  call void @llvm.lifetime.end.p0(i64 16, ptr %t) #5
  call void @llvm.lifetime.end.p0(i64 16, ptr %digits) #5
  call void @llvm.lifetime.end.p0(i64 1000, ptr %crossed) #5
  %32 = load i32, ptr %retval, align 4
  ret i32 %32
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) #1

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr nocapture writeonly, i8, i64, i1 immarg) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(i64 immarg, ptr nocapture) #1

; Function Attrs: nounwind uwtable
define internal { i64, double } @add(i64 %t.coerce0, double %t.coerce1, i32 noundef %n) #0 {
entry:
  %retval = alloca %struct.tally, align 8
  %t = alloca %struct.tally, align 8
  %n.addr = alloca i32, align 4
  %0 = getelementptr inbounds { i64, double }, ptr %t, i32 0, i32 0
  store i64 %t.coerce0, ptr %0, align 8
  %1 = getelementptr inbounds { i64, double }, ptr %t, i32 0, i32 1
  store double %t.coerce1, ptr %1, align 8
  store i32 %n, ptr %n.addr, align 4, !tbaa !4
  %count = getelementptr inbounds %struct.tally, ptr %t, i32 0, i32 0
  %2 = load i64, ptr %count, align 8, !tbaa !18
  %inc = add nsw i64 %2, 1
  store i64 %inc, ptr %count, align 8, !tbaa !18
  %3 = load i32, ptr %n.addr, align 4, !tbaa !4
  %conv = sitofp i32 %3 to float
  %div = fdiv float 1.000000e+00, %conv
  %conv1 = fpext float %div to double
  %sum = getelementptr inbounds %struct.tally, ptr %t, i32 0, i32 1
  %4 = load double, ptr %sum, align 8, !tbaa !20
  %add = fadd double %4, %conv1
  store double %add, ptr %sum, align 8, !tbaa !20
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %retval, ptr align 8 %t, i64 16, i1 false), !tbaa.struct !11
  %5 = load { i64, double }, ptr %retval, align 8
  ret { i64, double } %5
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) #3

; Function Attrs: nounwind uwtable
define internal i32 @weight(i32 noundef %n) #0 {
entry:
  %retval = alloca i32, align 4
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !4
  %0 = load i32, ptr %n.addr, align 4, !tbaa !4
  %rem = urem i32 %0, 10
  switch i32 %rem, label %sw.default [
    i32 1, label %sw.bb
    i32 3, label %sw.bb1
    i32 7, label %sw.bb1
  ]

sw.bb:                                            ; preds = %entry
  store i32 1, ptr %retval, align 4
  br label %return

sw.bb1:                                           ; preds = %entry, %entry
  store i32 2, ptr %retval, align 4
  br label %return

sw.default:                                       ; preds = %entry
  %1 = load i32, ptr %n.addr, align 4, !tbaa !4
  %cmp = icmp ugt i32 %1, 9
  br i1 %cmp, label %land.rhs, label %land.end

land.rhs:                                         ; preds = %sw.default
  %2 = load i32, ptr %n.addr, align 4, !tbaa !4
  %and = and i32 %2, 1
  %tobool = icmp ne i32 %and, 0
  br label %land.end

land.end:                                         ; preds = %land.rhs, %sw.default
  %3 = phi i1 [ false, %sw.default ], [ %tobool, %land.rhs ]
  %4 = zext i1 %3 to i64
  %cond = select i1 %3, i32 3, i32 0
  store i32 %cond, ptr %retval, align 4
  br label %return

return:                                           ; preds = %land.end, %sw.bb1, %sw.bb
  %5 = load i32, ptr %retval, align 4
  ret i32 %5
}

declare i32 @printf(ptr noundef, ...) #4

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{!6, !6, i64 0}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
!11 = !{i64 0, i64 8, !12, i64 8, i64 8, !14}
!12 = !{!13, !13, i64 0}
!13 = !{!"long", !6, i64 0}
!14 = !{!15, !15, i64 0}
!15 = !{!"double", !6, i64 0}
!16 = distinct !{!16, !10}
!17 = distinct !{!17, !10}
!18 = !{!19, !13, i64 0}
!19 = !{!"tally", !13, i64 0, !15, i64 8}
!20 = !{!19, !15, i64 8}
