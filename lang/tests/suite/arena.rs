//! Boards and moves as data, for the playground.

use std::collections::BTreeSet;

use cgt_lang::play::{Arena, games};
use cgt_runtime::Player;
use serde_json::{Value as Json, json};

use crate::support::Bench;

/// A match in one game.
struct Play {
    bench: Bench,
    arena: Arena,
    line: Json,
}

impl Play {
    fn new(program: &str, game: &str) -> Self {
        let mut bench = Bench::new();
        bench.run(program).unwrap();
        let line = json!({"games": [game], "isMisere": false, "moves": []});
        Self { bench, arena: Arena::default(), line }
    }

    fn ask(&mut self, player: Option<Player>) -> Result<Json, String> {
        let (line, session) =
            (serde_json::from_value(self.line.clone()).unwrap(), &mut self.bench.session);
        let answer = self.arena.position(session, &line).and_then(|position| match player {
            Some(player) => position.moves(session.machine(), player, 0, 50),
            None => position.describe(session.machine()),
        });
        answer.map_err(|fault| session.report(fault).message().into())
    }

    fn moves(&mut self, player: Player) -> Vec<Json> {
        self.ask(Some(player)).unwrap()["moves"].as_array().unwrap().clone()
    }

    fn make(&mut self, player: Player, name: &str) -> Result<Json, String> {
        self.line["moves"].as_array_mut().unwrap().push(json!([player.to_string(), name]));
        self.ask(None)
    }

    /// Left's moves, each with the board that it leaves.
    fn names(&mut self) -> BTreeSet<String> {
        let name = |it: &Json| {
            format!(
                "{} {}",
                it["name"].as_str().unwrap(),
                it["option"]["board"]["cells"].as_str().unwrap_or("")
            )
        };
        self.moves(Player::Left).iter().map(|it| name(it).trim().into()).collect()
    }
}

/// Every order in which the clicks of a move may come.
fn orders(groups: &[Vec<String>]) -> Vec<Vec<String>> {
    let Some((group, rest)) = groups.split_first() else { return vec![Vec::new()] };
    if group.is_empty() {
        return orders(rest);
    }
    let starting_with = |place| {
        let mut groups = groups.to_vec();
        let first = groups[0].remove(place);
        orders(&groups).into_iter().map(move |rest| [vec![first.clone()], rest].concat())
    };
    (0..group.len()).flat_map(starting_with).collect()
}

#[test]
fn in_every_named_game_each_option_has_clicks_of_its_own_and_a_name_that_makes_it() {
    let all = games(&mut Bench::new().session).unwrap();
    for game in all.as_array().unwrap() {
        assert!(game["rules"].as_str().unwrap().ends_with('.'), "{game}");
        let name = game["name"].as_str().unwrap();
        let small = game["first"].as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap());
        let small = format!("{name}({})", Vec::from_iter(small).join(", "));
        for code in [game["match"].as_str().unwrap(), &small, &format!("-{small}")] {
            let mut play = Play::new("", code);
            let has_board = !play.ask(None).unwrap()["parts"][0]["board"].is_null();
            for (turn, player) in Player::BOTH.into_iter().cycle().take(6).enumerate() {
                let moves = play.moves(player);
                let mut ways = Vec::new();
                for it in &moves {
                    let groups: Vec<Vec<String>> =
                        serde_json::from_value(it["clicks"].clone()).unwrap();
                    assert_eq!(groups.is_empty(), !has_board, "{code}: {it}");
                    if has_board && groups.iter().all(|group| group.len() < 5) {
                        ways.extend(
                            orders(&groups)
                                .into_iter()
                                .map(|order| (order, it["option"].to_string())),
                        );
                    }
                }
                ways.sort();
                ways.dedup();
                let clash = ways.windows(2).find(|pair| pair[1].0.starts_with(&pair[0].0));
                assert_eq!(clash, None, "{code}");
                let Some(chosen) = moves.get(7 * turn % moves.len().max(1)) else { break };
                let after = play.make(player, chosen["name"].as_str().unwrap()).unwrap();
                assert_eq!(after["parts"][0]["board"], chosen["option"]["board"], "{code}");
            }
        }
    }
}

#[test]
fn moves_are_clicked_as_a_player_would_make_them() {
    for (game, names) in [
        (
            r#"amazons("x.|.#")"#,
            &["a1 a2 a1 #.x#", "a1 a2 b1 .#x#", "a1 b1 a1 #x.#", "a1 b1 a2 .x##"][..],
        ),
        (r#"konane("xo.o.")"#, &["a1 c1 ..xo.", "a1 e1 ....x"]),
        (r#"cannibal_clobber("xx")"#, &["a1 b1 .x", "b1 a1 x."]),
        (r#"chomp(2, 2)"#, &["a2 ..##", "b1 .#.#", "b2 ...#"]),
        (r#"fission(".|x|.")"#, &["a2 x.x"]),
        (r#"ski_jumps("x.")"#, &["a1 b1 .x", "a1 off the board .."]),
        (r#"shove("x.x")"#, &["a1 ..x", "c1 .x."]),
        (
            r#"toppling_dominoes("rle")"#,
            &["b1 to the left e", "b1 to the right r", "c1 to the left", "c1 to the right rl"],
        ),
        (r#"-toads_and_frogs("t.f")"#, &["c1 b1 tf."]),
        (r#"snort([(0, 1), (1, 2)], "r.l")"#, &["vertex 1", "vertex 2"]),
        (r#"hackenbush([(0, 1, "blue"), (0, 1, "blue"), (1, 2, "red")])"#, &["edge 1", "edge 2"]),
        (r#"stalk("brg")"#, &["edge 1", "edge 3"]),
        ("kayles(2)", &["a1 a1", "a1 b1", "b1 b1"]),
        ("wythoff(1, 1)", &["a1 a2 take", "a1 take", "a2 take"]),
        ("impartial_version(domineering(1, 2))", &["a1 b1 ##"]),
        ("{1 | 0} + domineering(2, 1)", &["A: to 1", "B: a1 a2 ##"]),
    ] {
        assert_eq!(Vec::from_iter(Play::new("", game).names()), names, "{game}");
    }
}

#[test]
fn rules_as_pictures_give_the_clicks_of_the_game_that_they_copy() {
    let program = r#"let slide(rule) = turned(rule, diagonal = true)
        let queen(p) = [(slide(f"{p}(.). -> .(.)a"), slide(f"a(.). -> {p}(.)#"))]
        let queens = grid_ruleset("queens", queen("x"), queen("o"))"#;
    let [own, named] = ["queens", "amazons"]
        .map(|name| Play::new(program, &format!(r#"{name}("x..|...|..o")"#)).names());
    assert_eq!((own.len(), &own), (29, &named));
}

#[test]
fn a_ruleset_may_say_its_clicks() {
    let program = r#"let rules(clicks) = ruleset("r", moves = g => rewrites(g, "..", "x.", (0, 1)), clicks = clicks)"#;
    let names = |clicks| Play::new(program, &format!(r#"rules({clicks})(grid("..."))"#));
    assert_eq!(Vec::from_iter(names("()").names()), ["a1 x..", "b1 .x."]);
    assert_eq!(
        Vec::from_iter(names("g => [[1, 0], [(0, 2), 1]]").names()),
        ["b1 a1 x..", "c1 b1 .x."]
    );
    assert!(names("g => [[0]]").ask(Some(Player::Left)).unwrap_err().contains("`moves` lists 2"));
    assert!(names("g => [[0], [3]]").ask(Some(Player::Left)).unwrap_err().contains("outside"));
}

#[test]
fn a_part_keeps_its_letter_and_any_move_can_be_named() {
    let mut play = Play::new("", "1 + *1000000 + (1 + 1 + 1 + ...)");
    let labels = |position: Json| {
        Vec::from_iter(position["parts"].as_array().unwrap().iter().map(|it| it["label"].clone()))
    };
    assert_eq!(labels(play.make(Player::Left, "A: to 0").unwrap()), ["B", "C"]);
    assert_eq!(play.make(Player::Right, "B: to *999999").unwrap()["parts"][0]["text"], "*999999");
    assert_eq!(labels(play.make(Player::Left, "index 5, C, term 2: to 0").unwrap())[0], "B");
    assert_eq!(
        play.make(Player::Right, "B: to *1000000").unwrap_err(),
        "Right has no move `B: to *1000000` here"
    );
}
