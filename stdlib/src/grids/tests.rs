//! Bitboards against grids of letters, and each game's theory against plain play.

use std::hash::BuildHasher;

use az::StrictAs;
use cgt_runtime::form::Compound;
use cgt_runtime::ruleset::{Ruleset, impartial_version, value};
use cgt_runtime::{Form, Player, Result, Store};
use rustc_hash::FxBuildHasher;

use super::bitboard::{Bits, Board, Direction, Frame, Wide, Word};
use super::rules::{GridGame, OnBits};
use super::{amazons, chomp, clobber, cram, domineering, fission, konane, nogo};
use crate::board::Grid;
use crate::plain::{assert_agrees, assert_margins};

/// Frames on each side of the chessboard, and some that fill a word.
const SHAPES: [(u64, u64); 12] = [
    (3, 4),
    (4, 3),
    (4, 4),
    (2, 5),
    (1, 9),
    (9, 2),
    (2, 9),
    (8, 8),
    (1, 64),
    (64, 1),
    (4, 16),
    (7, 9),
];

fn random(seed: (u64, u64)) -> usize {
    let hash = FxBuildHasher.hash_one(seed);
    (FxBuildHasher.hash_one(hash ^ hash >> 29) % 65521) as usize
}

/// Random letters in a random window of at most `most` cells, which is walled in.
fn scatter(seed: u64, (height, width): (u64, u64), letters: &str, most: u64) -> (Frame, Vec<u8>) {
    let rows = height.min(most / width.min(2 + seed % 4));
    let columns = width.min(most / rows);
    let top = [0, height - rows][random((seed, 1000)) % 2];
    let left = [0, width - columns][random((seed, 1001)) % 2];
    let cell = |i: u64| {
        let is_inside = (top..top + rows).contains(&(i / width))
            && (left..left + columns).contains(&(i % width));
        if is_inside { letters.as_bytes()[random((seed, i)) % letters.len()] } else { b'#' }
    };
    (Frame::checked(height, width).unwrap(), (0..height * width).map(cell).collect())
}

fn check_geometry<B: Bits>(seed: u64, shape: (u64, u64)) {
    let (frame, cells) = scatter(seed, shape, ".#", 1000);
    let board = Board::<B, 1>::read(frame, &cells, ".#");
    let (height, width) = (shape.0 as i64, shape.1 as i64);
    let is_set = |row: i64, column: i64| {
        (0..height).contains(&row)
            && (0..width).contains(&column)
            && cells[(row * width + column).strict_as::<usize>()] == b'.'
    };
    let assert_is = |board: Board<B, 1>, expected: &dyn Fn(i64, i64) -> bool| {
        for (row, letters) in (0..).zip(board.grid(".#").rows()) {
            for (column, &letter) in (0..).zip(letters) {
                assert_eq!(letter == b'.', expected(row, column), "{shape:?} at {row}, {column}");
            }
        }
    };
    assert_is(board.transposed(), &|row, column| is_set(column, row));
    let offsets = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
    let directions = Direction::ORTHOGONAL.into_iter().chain(Direction::DIAGONAL);
    for (direction, (down, right)) in directions.zip(offsets) {
        let layers = [frame.step(&board.layers[0], direction)];
        assert_is(Board { frame, layers }, &|row, column| is_set(row - down, column - right));
    }
    let flipped: Vec<u8> =
        cells.chunks(width.strict_as::<usize>()).rev().flatten().copied().collect();
    for image in [Board::read(frame, &flipped, ".#").transposed(), board.transposed()] {
        assert!(image.least_image(Player::Left) == board.least_image(Player::Left), "{shape:?}");
    }
}

#[test]
fn steps_and_symmetries_match_coordinates() {
    for (seed, shape) in (0..48).zip(SHAPES.into_iter().cycle()) {
        check_geometry::<Word>(seed, shape);
        check_geometry::<Word<u128>>(seed, (shape.0, 128 / shape.0));
        check_geometry::<Wide>(seed, shape);
        check_geometry::<Wide>(seed, (shape.0 + 5, shape.1 + 6));
    }
}

fn check_theory<G: GridGame<N>, const N: usize>(letters: &str, most: u64)
where
    OnBits<G, Word, N>: Ruleset<Position = Board<Word, N>>,
    OnBits<G, Wide, N>: Ruleset<Position = Board<Wide, N>>,
{
    let (narrow, wide) = (OnBits::<G, Word, N>::default(), OnBits::<G, Wide, N>::default());
    let shapes = SHAPES.into_iter().chain([(9, 8), (2, 40), (70, 1)]);
    for (seed, shape) in (0..120).zip(shapes.cycle()) {
        let (frame, cells) = scatter(seed, shape, letters, most);
        let board = Board::<Wide, N>::read(frame, &cells, G::LETTERS);
        match board.narrow() {
            _ if G::validate(&board).is_err() => {}
            Some(board) => assert_agrees(&narrow, &board),
            None => assert_agrees(&wide, &board),
        }
    }
}

#[test]
fn theory_agrees_with_plain_play() {
    check_theory::<domineering::Domineering, 1>("....#", 16);
    check_theory::<cram::Cram, 1>(".....#", 12);
    check_theory::<clobber::Clobber, 2>("xxoo.", 9);
    check_theory::<amazons::Amazons, 3>("xo...##", 8);
    check_theory::<amazons::Amazons, 3>("x...##", 8);
    check_theory::<konane::Konane, 3>("xo.", 16);
    check_theory::<nogo::NoGo, 3>("xo...", 8);
    check_theory::<fission::Fission, 2>("xx......#", 16);
    check_theory::<chomp::Chomp, 1>(".", 12);
}

fn check_margins<B: Bits>(shapes: &[(u64, u64)], count: u64) {
    let (rules, store) =
        (OnBits::<domineering::Domineering, B, 1>::default(), &mut Store::default());
    for (seed, &shape) in (0..count).zip(shapes.iter().cycle()) {
        let (letters, most) =
            [("..#", 30), ("....#", 24), (".........#", 20)][random((seed, 7)) % 3];
        let (frame, cells) = scatter(seed, shape, letters, most);
        assert_margins(store, &rules, &Board::read(frame, &cells, ".#")).unwrap();
    }
}

#[test]
fn the_margins_of_domineering_agree_with_its_values() {
    check_margins::<Word>(&[(5, 5), (4, 6), (6, 4), (6, 7), (8, 8), (3, 9), (9, 3)], 5000);
    check_margins::<Word>(&[(2, 32), (32, 2), (7, 9), (1, 64), (64, 1)], 500);
    check_margins::<Word<u128>>(&[(9, 9), (4, 32), (32, 4), (11, 11), (2, 64)], 500);
    check_margins::<Wide>(&[(12, 12), (4, 40), (40, 4)], 100);
}

/// A board whose value takes longer than a search waits for it.
fn large_board(store: &mut Store, seed: u64, kind: usize) -> Result<Form> {
    let grid = |height: usize, width: usize, letters: &str| {
        let cell = |i| letters.as_bytes()[random((seed, i as u64)) % letters.len()];
        Grid { height, width, cells: (0..height * width).map(cell).collect() }
    };
    match kind % 5 {
        0 => domineering::domineering(store, &grid(4, 6, ".........#")),
        1 => cram::cram(store, &grid(4, 5, ".........#")),
        2 => clobber::clobber(store, &grid(3, 5, "xxxxoooo.")),
        3 => nogo::nogo(store, &grid(1, 13, "..........#")),
        _ => amazons::amazons(store, &Grid { cells: b"x........o".into(), ..grid(2, 5, ".") }),
    }
}

/// One or two large boards, or an impartial version, beside a small game.
fn large_sum(store: &mut Store, seed: u64) -> Result<Form> {
    let choose = |n: u64| random((seed, 2000 + n));
    let board = large_board(store, seed, choose(0))?;
    let other = large_board(store, seed + 1, choose(0) + choose(1) % 2)?;
    let small = clobber::clobber(store, &Grid { height: 1, width: 3, cells: b"xxo".into() })?;
    let hot = domineering::domineering(store, &super::rules::tiled(2, 3, &["."])?)?;
    let mut parts = match choose(2) % 5 {
        0 => vec![board, other.negate(store)?],
        1 if choose(0) % 5 < 4 => vec![impartial_version(store, board)?],
        _ => vec![board],
    };
    parts.extend([small, hot, hot.negate(store)?].get(choose(3) % 5));
    parts.into_iter().try_fold(Form::ZERO, |sum, it| sum.compound(store, Compound::Disjunctive, it))
}

#[test]
fn a_search_agrees_with_values_on_any_number_of_threads_and_in_little_memory() -> Result<()> {
    let (by_value, mut searches) = (&mut Store::default(), 0);
    for seed in 0..200 {
        let value = large_sum(by_value, seed)?.value(by_value)?;
        let store = &mut Store::default();
        match seed % 3 {
            0 => store.budget().set_threads(3),
            1 => store.budget().set_memory_limit(1 << 20),
            _ => {}
        }
        let sum = large_sum(store, seed)?;
        assert_eq!(sum.outcome(store)?, by_value.games.outcome(value)?, "seed {seed}");
        if let Some(nimber) = sum.searched_nimber(store)? {
            assert_eq!(
                store.games.as_nimber(nimber),
                by_value.games.as_nimber(value),
                "seed {seed}"
            );
        }
        let guessed = sum.searched_value(store)?;
        let text = |store: &mut Store, game: Form| store.text(game);
        assert_eq!(text(store, guessed.into())?, text(by_value, value.into())?, "seed {seed}");
        searches += u32::from(store.budget().gauge().nodes() > 0);
    }
    assert!(searches > 80, "only {searches} sums were searched");
    Ok(())
}

/// Each question gets a new store, so that it cannot use the value.
#[test]
fn stops_and_comparisons_by_search_agree_with_values() -> Result<()> {
    let (by_value, mut searches) = (&mut Store::default(), 0);
    for seed in 0..60 {
        let boards = |store: &mut Store| {
            Player::try_both(|side| {
                large_board(store, seed + side as u64, [0, 0, 2, 3][random((seed, 5)) % 4])
            })
        };
        let ([g, h], player) = (boards(by_value)?, Player::BOTH[random((seed, 6)) % 2]);
        let (g, h) = (g.value(by_value)?, h.value(by_value)?);
        let [one, other] = &mut [Store::default(), Store::default()];
        let stop = boards(one)?[0].stop(one, player)?.value(one)?;
        assert_eq!(one.games.as_number(stop), Some(&by_value.games.stop(g, player)), "seed {seed}");
        let [first, second] = boards(other)?;
        assert_eq!(first.compare(other, second)?, by_value.games.compare(g, h)?, "seed {seed}");
        searches +=
            [one, other].map(|it| u32::from(it.budget().gauge().nodes() > 0)).iter().sum::<u32>();
    }
    assert!(searches > 30, "only {searches} questions were searched");
    Ok(())
}

#[test]
fn values_are_the_same_on_any_number_of_threads() -> Result<()> {
    let texts = |threads: usize| -> Result<Vec<String>> {
        let store = &mut Store::default();
        store.budget().set_threads(threads);
        let boards = [
            domineering::domineering(store, &super::rules::tiled(5, 5, &["."])?)?,
            domineering::domineering(store, &super::rules::tiled(2, 15, &["."])?)?,
            clobber::clobber(store, &super::rules::tiled(3, 5, &["xo", "ox"])?)?,
            cram::cram(store, &super::rules::tiled(3, 8, &["."])?)?,
            nogo::nogo(store, &super::rules::tiled(1, 14, &["."])?)?,
        ];
        let text = |board: Form| board.value(store).and_then(|value| store.text(value.into()));
        boards.into_iter().map(text).collect()
    };
    let alone = texts(1)?;
    assert_eq!([&alone[0], &alone[3]], ["0", "*3"]);
    [2, 3, 8].into_iter().try_for_each(|threads| texts(threads).map(|it| assert_eq!(it, alone)))
}

#[test]
fn a_move_in_nogo_is_any_stone_that_captures_nothing() {
    let (rules, mut store) = (OnBits::<nogo::NoGo, Word, 3>::default(), Store::default());
    let is_legal = |board: &Board<Word, 3>| nogo::NoGo::validate(board).is_ok();
    for (seed, shape) in (0..3000).zip(SHAPES.into_iter().cycle()) {
        let (frame, cells) = scatter(seed, shape, "xo..", 16);
        let (board, mut moves) = (Board::read(frame, &cells, "xo.#"), Vec::new());
        let player = Player::BOTH[random((seed, 7)) % 2];
        rules.moves(&mut store, &board, player, &mut moves).unwrap();
        let placed = board.layers[2].cells().map(|cell| board.with(&cell, player as usize));
        assert!(!is_legal(&board) || placed.filter(is_legal).eq(moves), "seed {seed}");
    }
}

#[test]
fn a_long_strip_of_cram_is_dawsons_kayles() {
    let (rules, mut store) = (OnBits::<cram::Cram, Wide, 1>::default(), Store::default());
    let mut strip = |length: u64| {
        let frame = Frame::checked(length, 1).unwrap();
        value(&mut store, &rules, &Board { frame, layers: [frame.cells()] }).unwrap()
    };
    // The nim sequence of 0.07 has period 34 from the heap of 53.
    (53..70).for_each(|length| assert_eq!(strip(length), strip(length + 34)));
    assert_ne!(strip(52), strip(86));
}

#[test]
fn a_board_with_too_many_options_for_memory_is_refused() {
    let (rules, mut store) = (OnBits::<cram::Cram, Wide, 1>::default(), Store::default());
    store.budget().set_memory_limit(1 << 20);
    let frame = Frame::checked(200, 200).unwrap();
    let board = Board { frame, layers: [frame.cells()] };
    assert!(rules.moves(&mut store, &board, Player::Left, &mut Vec::new()).is_err());
}
