"""Scripts as RStudio's users write them."""

import base64

import pytest

from tests.r.helpers import errors, printed, reported, shown

pytestmark = pytest.mark.r


def test_a_script_from_another_computer_runs_unchanged(run):
    evidence = run(
        r"""
        rm(list = ls(all.names = TRUE))
        setwd("C:/Users/Студент/лаба")
        setwd(dirname(rstudioapi::getActiveDocumentContext()$path))
        install.packages(c("nnet", "absent"), dependencies = TRUE)
        library("nnet", lib.loc = "C:/Program Files/R/library")
        Sys.setlocale("LC_ALL", "Russian")
        dev.off()
        ?nnet
        source("D:/код/Помощь.R")
        свои <- read.csv("C:\\Users\\Студент\\ДАННЫЕ.CSV")
        View(свои)
        write.csv(свои * 2, "C:/Users/Студент/Desktop/out.csv", row.names = FALSE)
        reported <- list(
          word = слово, chosen = sum(read.csv(file.choose())), again = sum(read.csv("C:/Desktop/out.csv"))
        )
        q()
        stop("never reached")
        """,
        files={"помощь.r": 'слово <- "сеть"'.encode("cp1251"), "in/данные.csv": b"first,second\r\n1,2\r\n"},
    )
    said = reported(evidence)
    assert (evidence.outcome, errors(evidence)) == ("finished", {})
    assert (said["word"].words, said["chosen"].array, said["again"].array) == (("сеть",), 3, 6)
    assert "first second" in printed(evidence)


def test_the_statements_after_an_error_run(run):
    evidence = run(
        """
        absent(1)
        x <- c(1,, 2) )
        library(nosuchpackage)
        warning("only a warning"); message("a note")
        c <- 5; print <- function(...) stop("mine")
        sink(tempfile())
        reported <- list(x = 1)
        """
    )
    found = errors(evidence)
    assert evidence.outcome == "failed"
    assert {line: error.name for line, error in found.items()} == {1: "Error", 2: "SyntaxError", 3: "Error"}
    assert found[3].missing_library == "nosuchpackage"
    assert "only a warning" in shown(evidence, "stderr")[0][1]
    assert reported(evidence)["x"].array == 1


def test_no_break_spaces_are_spaces(run):
    assert reported(run("reported\u00a0<- list(x =\u00a01)"))["x"].array == 1


def test_asking_the_keyboard_neither_waits_nor_ends_the_run(run):
    evidence = run(
        'a <- readline("n? ")\nb <- scan()\nbrowser()\nd <- readLines("stdin")\nreported <- list(x = 1)'
    )
    assert reported(evidence)["x"].array == 1


def test_each_page_is_one_figure_under_the_line_that_began_it(run):
    evidence = run(
        """
        plot(1:3)
        lines(3:1)
        par(mfrow = c(1, 2))
        for (n in 1:2) hist(1:9)
        png("C:/figures/own.png"); plot(1); dev.off()
        windows(); barplot(1:2)
        """
    )
    figures = shown(evidence, "png")
    assert not errors(evidence)
    assert [line for line, _ in figures] == [1, 4, 5, 6]
    assert all(base64.b64decode(data).startswith(b"\x89PNG") for _, data in figures)


def test_the_tidyverse_reads_and_draws(run):
    evidence = run(
        'library(tidyverse)\nrows <- read_csv("E:/t.csv") %>% mutate(y = map_dbl(x, sqrt))',
        'ggplot(rows, aes(x, y)) + geom_line()\nggsave("C:/plots/line.png")',
        files={"t.csv": b"x\n1\n4\n"},
    )
    assert not errors(evidence)
    assert [cell for cell, _ in shown(evidence, "png")] == [2]


def test_the_same_file_trains_the_same_weights(run):
    program = """
        rm(list = ls(all.names = TRUE))
        first <- RSNNS::mlp(iris[1:3], iris[4] / 3, maxit = 2)$fitted.values
        set.seed(as.numeric(Sys.time()) %% 1 * 1e6)
        reported <- list(numbers = c(first[1], runif(1)))
    """
    once, again, other = (reported(run(program, seed=seed))["numbers"].array for seed in (1, 1, 2))
    assert (once == again).all()
    assert (once != other).all()
