//! Serving a finished site, to this computer only.

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::net::Ipv4Addr;
use std::path::Path;

use anyhow::{Result, anyhow};
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Response, Server};

use crate::files;

pub fn listen(port: Option<u16>) -> Result<Server> {
    let on = |port: u16| {
        Server::http((Ipv4Addr::LOCALHOST, port))
            .map_err(|cause| anyhow!("cannot serve on port {port}: {cause}"))
    };
    port.map_or_else(|| on(8000).or_else(|_| on(0)), on)
}

/// Serves `names`, and nothing else that is in the folder.
pub fn forever(server: &Server, folder: &Path, names: &BTreeSet<String>) {
    let address = format!("http://{}/", server.server_addr());
    println!("Serving it at {address} until you press Ctrl-C");
    if std::io::stdout().is_terminal() {
        // With no browser to open, the address above will do.
        let _ = open::that_detached(&address);
    }
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default();
        let page = if path.ends_with('/') { "index.html" } else { "" };
        let name = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy() + page;
        let bytes = names.get(&*name).and_then(|name| files::read(&folder.join(name)).ok());
        let response = match bytes {
            Some(bytes) => Response::from_data(bytes).with_header(content_type(&name)),
            None => Response::from_string("There is no such page.").with_status_code(404),
        };
        // The browser may have stopped listening.
        let _ = request.respond(response);
    }
}

fn content_type(name: &str) -> Header {
    let kind = mime_guess::from_path(name).first_or_text_plain();
    Header::from_bytes("Content-Type", kind.essence_str()).expect("a media type is ASCII")
}
