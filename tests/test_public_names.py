"""What editors, help() and interact read from the public names."""

import inspect

import stargraphs as sg


def public_functions():
    for name in sg.__all__:
        thing = getattr(sg, name)
        members = inspect.getmembers_static(thing, inspect.isroutine)
        found = [
            inspect.unwrap(each) for key, each in members if key[0] != "_" or key == "__init__"
        ]
        for function in [thing] if inspect.isfunction(thing) else found:
            if inspect.isfunction(function) and function.__module__.startswith("stargraphs"):
                yield function


def test_every_signature_can_be_read_though_it_names_a_library_that_is_not_imported():
    signatures = {each.__qualname__: inspect.signature(each) for each in public_functions()}
    assert "DataFrame" in str(signatures["read"])
    assert "nx.Graph" in str(signatures["RegressionGraph.covariance_graph"])
    assert [name for name, each in signatures.items() if each.return_annotation is each.empty] == []
