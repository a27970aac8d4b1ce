!$acc parallel loop copy(a)
do i = 1, n
  a(i) = a(i) + i
end do
