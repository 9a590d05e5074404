-- How many times likelier does each category become with seven cards instead of five?
select Hand, seven.Probability / five.Probability as TimesLikelier
from HandCounts as five
inner join HandCounts as seven using (Hand)
where five.Size = 5 and seven.Size = 7
order by TimesLikelier desc;
