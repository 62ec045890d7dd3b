:- module(dates, [day_number/2, magnitude/2]).

/** <module> Dates, which are written date(2024, 1, 31), as days to count with */

%!  day_number(@Date, -Days) is semidet.
%   Date is a date, and lies Days after 1970-01-01.
day_number(Date, Days) :-
    nonvar(Date), Date = date(Year, Month, Day), integer(Year), integer(Month), integer(Day),
    between(1, 9999, Year), between(1, 12, Month), between(1, 31, Day),
    date_time_stamp(date(Year, Month, Day, 0, 0, 0, 0, -, -), Seconds),
    Days is round(Seconds / 86400),
    stamp_date_time(Seconds, date(_, Month, _, _, _, _, _, _, _), 0).  % 31 April is no date.

%!  magnitude(@Value, -Number) is semidet.
%   Value is Number, or a date with that day number.
magnitude(Value, Number) :- ( number(Value) -> Number = Value ; day_number(Value, Number) ).
