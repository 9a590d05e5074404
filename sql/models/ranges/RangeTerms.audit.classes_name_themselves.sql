-- A class that some term names is itself a term that names it.
select Class
from RangeTerms
group by Class
having count(*) filter (where Term = lower(Class)) != 1
