-- Every seat that has a name is counted once.
select count(*) as Seats, sum(Net) as AllNet
from PlayedSeats
where not (IsAnonymous and Player like 'Seat %')
having (Seats, coalesce(AllNet, 0)) != (
    select (coalesce(sum(Hands), 0), coalesce(sum(PlayerStats.Net), 0)) from PlayerStats
)
