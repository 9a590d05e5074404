-- Where all cards are shown, the best hand collected from the pot, or had cashed out.
select HandKey, max(Strength) as Best
from PlayedSeats
where WentToShowdown
group by HandKey
having bool_and(Showed) and Best = max(if(Collected = 0 and not CashedOut, Strength, null))
