program heat
  use rod
  implicit none
  real :: temperature(5) = [100, 0, 0, 0, 0]
  integer :: step

  do step = 1, 50
    call relax(temperature)
  end do
  print '(a, f5.1)', 'the middle is at', temperature(3)
end program heat
