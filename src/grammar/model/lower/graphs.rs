//! Turns trees, graphs and lists of parents into variables and loops.

use super::arguments::Arguments;
use super::{Length, Lowerer, constant, shifted};
use crate::model::expr::{Expr, Formula};
use crate::model::fault::Fault;
use crate::model::range::Op;
use crate::model::syntax::{Form, Syntax};
use crate::model::{Graph, Kind, List, Shape, Step};

impl Lowerer {
    pub fn graph(&mut self, name: &str, arguments: &Arguments, of: &Syntax) -> Result<Step, Fault> {
        let tree = arguments.signature.name == "tree";
        let [directed, acyclic, ordered] =
            ["directed", "acyclic", "ordered"].map(|flag| arguments.has(flag));
        // A directed tree is one whose edges lead away from its root.
        let reachable = arguments.has("reachable") || (tree && directed);
        let transitive = arguments.has("transitive");
        if transitive && (directed || acyclic) {
            return Err(of.at.fault("`transitive` goes with neither `directed` nor `acyclic`"));
        }
        let named = self.name_list(arguments.values[0])?;
        let graph = Graph {
            tree,
            transitive,
            simple: tree || transitive || arguments.has("simple") || (acyclic && !directed),
            connected: tree || reachable || arguments.has("connected"),
            loopless: acyclic || ordered || arguments.has("loopless"),
            reachable: reachable && directed,
            reaches_last: arguments.has("reaches_last"),
            first: if named.is_some() { 1 } else { arguments.first },
            directed,
            acyclic,
            ordered,
        };
        let (name_list, vertices) = match named {
            Some((list, count)) => (Some(list), count),
            None => (None, self.integer(arguments.values[0])?),
        };
        let edges = if tree {
            Length::fixed(shifted(&vertices, -1))
        } else {
            self.fixed_length(arguments.values[1])?
        };
        if !tree {
            self.limit_edges(graph, &vertices.expr, &edges.low.expr, of);
        }
        self.open_loop(name, Shape::Graph(graph), edges)?;
        for _ in 0..2 {
            let (first, last) = (constant(graph.first, of.at), shifted(&vertices, graph.first - 1));
            let end = self.position(&format!("a vertex in `{name}`"), [first, last], name_list)?;
            self.push(end);
        }
        if let Some(kind) = arguments.values.get(if tree { 1 } else { 2 }) {
            let weight = self.lower_type(name, &format!("a weight in `{name}`"), kind)?;
            self.check_single(weight, kind)?;
            self.push(weight);
        }
        self.push(Step::EndLine);
        Ok(self.close_loop())
    }

    /// Tells the generator how many edges such a graph can have.
    fn limit_edges(&mut self, graph: Graph, vertices: &Expr, edges: &Expr, of: &Syntax) {
        let fewer = vertices.clone().with(Op::Sub, Expr::int(1));
        if graph.connected {
            self.imply(of, fewer.clone(), edges.clone());
        }
        if graph.reaches_last {
            self.imply(of, fewer.clone().with(Op::Min, Expr::int(1)), edges.clone());
        }
        if graph.acyclic && !graph.directed {
            self.imply(of, edges.clone(), fewer.with(Op::Max, Expr::int(0)));
        } else if graph.simple {
            let ways = Expr::int(if graph.has_both_ways() { 1 } else { 2 });
            self.imply(
                of,
                edges.clone().with(Op::Mul, ways),
                vertices.clone().with(Op::Mul, fewer),
            );
        } else if graph.loopless {
            self.imply(
                of,
                edges.clone().with(Op::Min, Expr::int(1)).with(Op::Mul, Expr::int(2)),
                vertices.clone(),
            );
        }
    }

    pub fn parents(
        &mut self,
        name: &str,
        arguments: &Arguments,
        of: &Syntax,
    ) -> Result<Step, Fault> {
        let vertices = self.integer(arguments.values[0])?;
        let list = List { parents: true, ..List::default() };
        let id = self.open_loop(name, Shape::List(list), Length::fixed(shifted(&vertices, -1)))?;
        // Naming the number of vertices tells the shrinker that the items are vertices.
        let expr = Expr::Turn(id).with(Op::Min, vertices.expr).plus(arguments.first - 1);
        let text = String::from("the vertex before its child");
        let high = Formula { expr, syntax: Syntax::new(Form::Text(text.clone()), of.at, text) };
        let item = self.number(
            &format!("an item of `{name}`"),
            Kind::Int,
            constant(arguments.first, of.at),
            high,
        )?;
        self.push(item);
        Ok(self.close_loop())
    }
}
