%pair = type <{ i8, double }>
%node = type { ptr, [3 x %pair], i16 }
@text = private unnamed_addr constant [4 x i8] c"a\0A\FF\00", align 1
@nodes = global [2 x %node] zeroinitializer, align 16
@one = internal thread_local global %pair <{ i8 1, double 2.0 }>
@gap = constant i32 trunc (i64 sub (i64 ptrtoint (ptr @text to i64), i64 ptrtoint (ptr @gap to i64)) to i32)
@outside = external global ptr
@other = alias i32, ptr @gap
declare i32 @printf(ptr noundef, ...)
define void @fill(ptr sret(%node) align 8 %out, i32 signext %n, ...) {
  %list = alloca [24 x i8], align 16
  call void @llvm.va_start.p0(ptr %list)
  %mark = call ptr @llvm.stacksave.p0()
  %some = alloca %pair, i32 %n
  call void @llvm.lifetime.start.p0(i64 24, ptr %list)
  %at = getelementptr inbounds [2 x %node], ptr @nodes, i64 0, i32 %n, i32 1, i64 2, i32 1
  store volatile double 1.5, ptr %at, align 1
  %whole = load %pair, ptr %some
  store %pair %whole, ptr %out
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %out, ptr @nodes, i64 40, i1 false)
  call void @llvm.memset.p0.i32(ptr %some, i8 0, i32 %n, i1 false)
  %own = call ptr @llvm.threadlocal.address.p0(ptr @one)
  %bits = ptrtoint ptr %own to i32
  %back = inttoptr i32 %bits to ptr
  %same = icmp eq ptr %back, null
  %count = tail call i32 (ptr, ...) @printf(ptr @text, i32 %n, double 0.0)
  call void %back(i1 zeroext %same)
  call void @llvm.stackrestore.p0(ptr %mark)
  call void @llvm.va_end.p0(ptr %list)
  ret void
}
