from datetime import date, timedelta

import pytest

from spacy_propaganda.errors import InputError
from spacy_propaganda.report.dates import Day, read_dates
from spacy_propaganda.report.periods import choose_period


def test_spellings_of_one_day():
    values = [
        *("2024-03-05", "2024/3/5", "20240305", "20240305T101500Z", "2024-03-05 00:00:00"),
        *("2024-03-05T23:30:00.123-08:00", "2024-03-05T00:30Z", "2024-03-05 10:00:00 UTC"),
        *("202403051015", "20240305101500"),
        *("5 March 2024", "Mar 5th, 2024", "05-Mar-24", "March 5, 2024 at 9:15 p.m. EST"),
        *("Tue, 05 Mar 2024 10:00:00 GMT", "Tue Mar 05 20:19:24 +0000 2024"),
        *("1709640000", "1709640000.0", "1709640000000", "2024-03-05T10:00+01:00[Europe/Paris]"),
    ]
    assert read_dates(values) == dict.fromkeys(values, Day(date(2024, 3, 5)))


def test_years_and_months_alone():
    assert list(read_dates(["1790", "2024-03", "March 2024", "03/2024"]).values()) == [
        Day(date(1790, 1, 1), "year"),
        *[Day(date(2024, 3, 1), "month")] * 3,
    ]


def test_what_is_no_date():
    values = ["", "n/a", "45356", "March 5", "10:30", "2024-02-30", "2024-25-03", "31/02/2024", "7"]
    values += ["9999-12-31", "01/01/0001", "201609"]
    assert read_dates(values) == dict.fromkeys(values)


@pytest.mark.parametrize(
    ("values", "order", "expected"),
    [
        (["01/02/2024", "25.03.2024"], None, date(2024, 2, 1)),
        (["1/2/2024 9:00 AM", "3/25/2024"], None, date(2024, 1, 2)),
        (["02/02/2024"], None, date(2024, 2, 2)),
        (["01/02/03"], "dmy", date(2003, 2, 1)),
        (["01/02/03"], "ymd", date(2001, 2, 3)),
        (["2024-01-02"], "dmy", date(2024, 1, 2)),
    ],
)
def test_the_order_comes_from_the_column_or_the_option(values, order, expected):
    assert read_dates(values, order)[values[0]] == Day(expected)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["01/02/2024", "2024-03-25"], "'01/02/2024' could be day first or month first"),
        (["25/03/2024", "03/25/2024"], "mix day first"),
        (["25/03/24"], "which part is the year"),
    ],
)
def test_ambiguous_dates_are_refused(values, message):
    with pytest.raises(InputError, match=message):
        read_dates(values)


def test_the_period_fits_the_dates():
    def daily(days, each):
        return {Day(date(2024, 1, 1) + timedelta(n)): each for n in range(days)}

    chosen = [choose_period(daily(*size)) for size in ((30, 10), (90, 2), (700, 50), (1, 1))]
    assert chosen == ["day", "week", "month", "day"]
    years = {Day(date(year, 1, 1), "year"): 1 for year in range(1900, 2000)}
    assert (choose_period(years), choose_period(years, "year")) == ("decade", "year")
    with pytest.raises(InputError, match="one of year, decade"):
        choose_period(years, "month")
