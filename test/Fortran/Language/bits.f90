! The intrinsics that work on bits, for each kind of integer.
! RUN: %check-run %s
program bits
  implicit none
  integer(8) :: got(58, -9:9), want(58, -9:9)
  integer :: k

  call apply(got, .true.)
  call apply(want, .false.)
  do k = 1, size(got, 1)
    if (any(got(k, :) /= want(k, :))) error stop k
  end do
contains
  subroutine apply(r, on_device)
    integer(8) :: r(58, -9:9), long
    integer(2) :: short
    integer(1) :: byte
    integer :: i, word, by
    logical :: on_device
    !$acc parallel loop if(on_device)
    do i = -9, 9
      byte = int(13 * i, 1)
      short = int(3001 * i, 2)
      word = 200000033 * i
      long = 900000000000000007_8 * i
      by = min(abs(i), 8)
      r(1:4, i) = [iand(word, 255), ior(word, i), ieor(word, int(z'5a5a')), not(word)]
      r(5:9, i) = [ishft(word, 3 * i), shiftl(word, 4 * by), shiftr(word, 4 * by), &
                   shifta(word, 3 * by), ishftc(word, i)]
      r(10:14, i) = [ishft(long, 7 * i), shiftl(long, 8 * by), shiftr(long, 8 * by), &
                     shifta(long, 7 * by), ishftc(long, i, 40)]
      r(15:19, i) = [ishft(byte, -by), shiftl(byte, by), shiftr(byte, by), not(byte), &
                     ishftc(byte, by)]
      r(20:22, i) = [ishft(short, i), ibits(short, by, 5), ibset(short, 15)]
      r(23:25, i) = [ibits(long, 30, 4 * by), ibset(long, 54 + i), ibclr(long, 54 + i)]
      r(26, i) = merge(1, 0, btest(long, 54 + i)) + merge(2, 0, btest(byte, 7))
      r(27:30, i) = [popcnt(byte), popcnt(short), popcnt(word), popcnt(long)]
      r(31:34, i) = [leadz(byte), leadz(short), leadz(word), leadz(long)]
      r(35:38, i) = [trailz(byte), trailz(short), trailz(word), trailz(long)]
      r(39:40, i) = [poppar(word), bit_size(word)]
      r(41, i) = long / 7 + mod(long, 1000_8) + abs(long) / 3
      r(42, i) = byte / 2_1 + max(short, 5_2) + sign(byte, -1_1)
      r(43, i) = int(word, 8) * word
      r(44, i) = 2_8**(40 + i) + and(word, 12) + or(word, 1) + xor(word, 5) + lshift(i, 2)
      r(45:48, i) = [maskl(4 * by), maskr(4 * by), int(maskl(by, 1)), int(maskr(2 * by, 2))]
      r(49:50, i) = [maskl(8 * by, 8), maskr(8 * by, 8)]
      r(51:52, i) = [dshiftl(word, -i, 4 * by), dshiftr(word, -i, 4 * by)]
      r(53:54, i) = [dshiftl(byte, not(byte), by), dshiftr(byte, not(byte), by)]
      r(55:58, i) = merge(1, 0, [bge(word, i), bgt(byte, 7_1), ble(long, 0_8), blt(short, -2_2)])
    end do
  end subroutine
end program
