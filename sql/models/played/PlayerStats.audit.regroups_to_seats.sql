-- Every seat is counted once.
select count(*) as Seats, sum(Net) as AllNet
from PlayedSeats
having (Seats, coalesce(AllNet, 0)) != (
    select (coalesce(sum(Hands), 0), coalesce(sum(PlayerStats.Net), 0)) from PlayerStats
)
