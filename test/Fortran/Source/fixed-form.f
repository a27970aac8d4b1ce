! Fixed form has three sentinels, continues in column 6, ignores blanks and ends at column 72.
! RUN: %check-run %s -std=legacy
      PROGRAM FIXED
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (N = 6)
      DIMENSION A(N, N), B(N, N)
      DATA A /36*1D0/
C$ACC DATA COPYIN(A)                                                    FIX00010
C     A comment may stand between the lines of a directive.
C$ACC1 COPYOUT(B)                                                       FIX00020
*$ACC PARALLEL LOOP
*$ACC+COLLAPSE(2)
      DO 10 J = 1, N                                                    FIX00030
      DO 10 I = 1, N
         B(I, J) = A(I, J)
     $      + I * J                                                     FIX00040
   10 CONTINUE                                                          FIX00050
!$acc0kernels loop
      D O 2 0 J = 1, N
c$acc loop
      DO20I=1,N
   20 B(I, J) = 2 * B(I, J)
c$acc end data
      IF (B(2, 3) .NE. 14) STOP 1
      CALL ADD UP(B, N * N, S)
      IF (S .NE. 954) STOP 2
      END

      SUBROUTINE ADDUP(X, N, S)
      REAL*8 X(1), S, T, HALF
      HALF(T) = T / 2
      S = 0
        !$acc parallel loop reduction(+:s) &
        !$acc copyin(x(1:n))
      DO 30, I = 1, N
	 S = S + HALF(X(I))
	1 + HALF(X(I))
30	CONTINUE
      RETURN
      END
