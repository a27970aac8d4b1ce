! OpenMP's and GCC's directives may share a loop with OpenACC's, or surround a construct.
! RUN: %check-run %s -fopenmp
! RUN: %fc -acc=host -fopenmp %s -o %t.host && %t.host
! RUN: %fc -acc=multicore -fopenmp %s -o %t.cores && %t.cores
program with_openmp
  !$ use omp_lib
  implicit none
  integer :: a(8, 2), i, part, total

  a = 0
  total = 0
  !$omp parallel do
  !$acc parallel loop
  do i = 1, 8
    a(i, 1) = i
  end do
  !$omp end parallel do
  !$acc parallel loop reduction(+:total)
  !$omp parallel do reduction(+:total)
  do i = 1, 8
    total = total + a(i, 1)
  end do
  !$omp end parallel do
  if (total /= 36) stop 1

  !$omp parallel num_threads(1)
  !$acc kernels
  !$omp do
  do i = 1, 8
    a(i, 2) = -i
  end do
  !$omp end do
  !$acc end kernels
  !$omp end parallel

  !GCC$ ivdep
  !$acc parallel loop
  do i = 1, 8
    a(i, 1) = a(i, 1) + 1 &
    !$& + 1 &
      + 1
  end do

  ! Each thread has its own column and queue.
  !$omp parallel do num_threads(2) default(none) shared(a)
  do part = 1, 2
    !$acc parallel loop copy(a(:, part)) async(part)
    do i = 1, 8
      a(i, part) = part * a(i, part)
    end do
    !$acc wait(part)
  end do
  if (any(a(3, :) /= [6, -6]) .or. omp_get_max_threads() < 1) stop 2
end program
