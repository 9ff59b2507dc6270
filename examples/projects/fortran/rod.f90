module rod
  implicit none
contains
  ! One Jacobi step of heat conduction. The ends keep their temperatures.
  subroutine relax(temperature)
    real, intent(inout) :: temperature(:)
    real :: before(size(temperature))
    integer :: i

    before = temperature
    !$omp parallel do
    do i = 2, size(temperature) - 1
      temperature(i) = (before(i - 1) + before(i + 1)) / 2
    end do
    !$omp end parallel do
  end subroutine relax
end module rod
