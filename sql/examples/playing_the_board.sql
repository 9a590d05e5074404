-- How often does a player play the board? It is one of the 21 picks of the player's seven cards.
select
    coalesce(Seven.Hand, 'Any hand') as Category,
    weighted_avg((SevenM.Strength = Seven.Strength)::integer, SevenEquiv) as Probability
from Seven
inner join SevenM using (SevenIndex)
group by rollup (Seven.Hand)
order by sum(SevenEquiv) desc;
